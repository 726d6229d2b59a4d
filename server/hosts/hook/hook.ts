import fs from "node:fs";
import path from "node:path";
import type { GuardDecision } from "@/lib/activity/guard-decision";
import { isReservedName } from "@/lib/base/actor";
import { errorMessage } from "@/lib/base/words";
import { denialMessage } from "@/lib/guard/policy/breaches";
import { hasLedger } from "@/server/store/backup-place";
import { hasWorkspace, locate, type Location } from "@/server/store/locate";
import { hasNews } from "@/server/store/news-flags";
import { parseJson } from "@/server/system/json-lines";
import { ADAPTERS, readCall } from "@/server/tools/adapters";
import { detectCaller } from "@/server/tools/caller";
import { logFault } from "@/server/tools/fault-log";
import { answerProbe, PROBE } from "@/server/tools/probe";
import { record } from "@/server/tools/record";
import type { Adapter, HookCall, ReportedEvent } from "@/server/tools/shared/adapter";
import { OversizedInput, readHookInput } from "./hook-input";
import { findGateSeconds, isFirstCall, isFirstEdit } from "./session-moments";

/** Tools wait for their hooks, and give up on them at some limit of their own. We give up first. */
const TIMEOUT_MS = 8000;
/** For the snapshot before the checks, and for ending them. */
const GATE_MARGIN_MS = 30_000;

const UNCHECKED =
  "This call needs ADMIN's approval, and Holdpoint could not look for one. It was not run. Try it again.";

const unread = (fault: string): string =>
  `This call is ${fault}, so Holdpoint could not check it. It was not run. Do it in smaller steps.`;

/** A fault lets a call through, unless the call is already known to need stopping. */
interface Fallback {
  denial: object | null;
}

/** Names the bytecode of the full program, since a turn's end calls far more of it than anything else does. */
export let occasion: string | undefined;

/** Records the events on standard input. It never fails or stalls its agent, unless `json` asks for the truth. */
export async function runHook(tool: string, folder: string, json: boolean): Promise<void> {
  let location: Location | null = null;
  const fallback: Fallback = { denial: null };
  const fail = (message: string): void => {
    if (json) console.log(JSON.stringify({ error: { code: "failed", message } }));
    else if (fallback.denial) console.log(JSON.stringify(fallback.denial));
    // A coding tool may show its hook's errors to the model.
    else if (tool === "generic" || !ADAPTERS.has(tool)) console.error(`holdpoint hook: ${message}`);
    if (location) logFault(location.root, tool, message);
    process.exitCode = json ? 1 : 0;
  };
  const giveUp = (afterMs: number): void => {
    fail(`Gave up after ${afterMs / 1000} s.`);
    process.exit();
  };
  let stoppingIn: string | null = null;
  // The gate has a budget of its own. Few turns' ends last long enough to need it read.
  const onTimeout = async (): Promise<void> => {
    const budget = stoppingIn && (await findGateSeconds(stoppingIn).catch(() => null));
    if (typeof budget !== "number") return giveUp(TIMEOUT_MS);
    const limitMs = budget * 1000 + GATE_MARGIN_MS;
    setTimeout(giveUp, limitMs - TIMEOUT_MS, limitMs).unref();
  };
  const timer = setTimeout(() => void onTimeout(), TIMEOUT_MS);
  try {
    const adapter = await ADAPTERS.get(tool)?.();
    if (!adapter) throw new Error(`There is no hook for "${tool}". Use one of: ${[...ADAPTERS.keys()].join(", ")}.`);
    const input = readHookInput();
    location = workspaceAround(folder);
    if (input === PROBE) return console.log(answerProbe(location?.root));
    if (input instanceof OversizedInput) {
      const places = [location, ...[...input.folders].map(workspaceAt)].filter((place) => place !== null);
      location ??= places[0] ?? null;
      // What cannot be read may be red.
      if (input.mayAwaitVerdict && (await isEnforcedIn(places))) fallback.denial = adapter.deny(unread(input.fault));
      throw new Error(`The input is ${input.fault}, and was not recorded.`);
    }
    const calls = await Promise.all(payloadsIn(input).map((payload) => readCall(tool, payload)));
    let reply: object | null = null;
    for (const call of calls) {
      // Some tools start their hooks outside the project, and an agent may wander out of it.
      const here = workspaceAt(call.cwd) ?? location;
      if (!here) throw new Error(`There is no workspace in ${path.resolve(folder)} or above it.`);
      location ??= here;
      if (call.moment === "stop") {
        occasion = "hook-stop";
        stoppingIn = here.root;
      }
      reply = (await take(call, (await ADAPTERS.get(call.tool ?? tool)?.()) ?? adapter, here, fallback)) ?? reply;
    }
    if (json) console.log(JSON.stringify({ recorded: calls.flatMap(({ events }) => events).length, reply }));
    else if (reply) console.log(JSON.stringify(reply));
  } catch (error) {
    fail(errorMessage(error));
  } finally {
    clearTimeout(timer);
  }
}

/** Called once, before the hook's bytecode is cached. See `loadPrecompiled`. */
export async function rehearse(): Promise<void> {
  await import("@/server/guard/guard");
  await (await import("./rehearsal")).readSampleCalls();
}

async function take(call: HookCall, adapter: Adapter, location: Location, fallback: Fallback): Promise<object | null> {
  const agent = callingAgent(call);
  let { moment } = call;
  for (const { action, ...told } of call.events) {
    const cwd = path.resolve(location.cwd, call.cwd ?? ".", told.cwd ?? ".");
    const event = { tool: call.tool ?? undefined, ...told, cwd };
    if (!action) {
      await record(event, agent, location);
      if (!moment && (await isFirstEdit(event, agent, location.root))) moment = "first_edit";
      continue;
    }
    // Only a call that has yet to run needs the shell parser and the rules.
    const { guard } = await import("@/server/guard/guard");
    const onAsking = (): void => {
      fallback.denial = adapter.deny(UNCHECKED);
    };
    const verdict = await guard({ action, agent, tool: call.tool, cwd }, location, onAsking).catch((error: unknown) => {
      if (fallback.denial) throw error;
      logFault(location.root, call.tool ?? "generic", `The guard let a call through: ${errorMessage(error)}`);
      return undefined;
    });
    fallback.denial = verdict?.outcome === "denied" ? adapter.deny(denialMessage(verdict)) : null;
    if (!moment && !fallback.denial && (await isFirstCall(action, agent, location.root))) moment = "first_call";
    await record(withDecision(event, verdict), agent, location);
    if (fallback.denial) return fallback.denial;
  }
  if (mayHaveLostHooks(call, location)) {
    const { putHooksBack } = await import("@/server/tools/connect/keep-hooks");
    await putHooksBack(location).catch((error) => logFault(location.root, call.tool ?? "generic", errorMessage(error)));
  }
  return agent === "unknown" ? null : answer({ ...call, moment }, agent, adapter, location);
}

/** `git clean` starts none of git's own hooks, so a session that still has ours is the first to know. */
function mayHaveLostHooks({ events }: HookCall, { root }: Location): boolean {
  const sweeps = /\bgit\b.*\b(clean|stash)\b/;
  return (
    !hasLedger(root) || events.some((event) => !event.action && event.kind === "shell" && sweeps.test(event.command))
  );
}

/** What the agent is told. An ordinary event costs one look for a flag. */
async function answer(call: HookCall, agent: string, adapter: Adapter, location: Location): Promise<object | null> {
  const { moment, listens } = call;
  const told = moment && (await (await import("@/server/sessions/lifecycle")).handleLifecycle(call, agent, location));
  if (told && moment !== "stop") return adapter.greet(told);
  const hears = (listens || moment === "stop") && hasNews(location.root, agent);
  const news = hears && (await (await import("@/server/sessions/news")).takeNews(call, agent, location));
  const text = [told, news].filter(Boolean).join("\n\n");
  if (!text) return null;
  return listens ? (adapter.tell?.(text, listens) ?? null) : adapter.pushBack(text);
}

function withDecision(event: ReportedEvent, verdict: GuardDecision | undefined): ReportedEvent {
  const isDenied = verdict?.outcome === "denied";
  const guarded = { ...event, guard: verdict };
  if (guarded.kind === "tool") return { ...guarded, pending: !isDenied && Boolean(event.id) };
  if (guarded.kind !== "shell") return guarded;
  if (isDenied) return { ...guarded, exit: { kind: "not_run" } };
  if (event.id) return guarded;
  // Without an id its end could never be joined to it, and as a command it would seem to run for ever.
  const { command, exit: _exit, ...origin } = guarded;
  return { ...origin, kind: "tool", name: "shell", text: command };
}

async function isEnforcedIn(places: readonly Location[]): Promise<boolean> {
  const { loadGuardState } = await import("@/server/guard/state");
  for (const { root } of places) if ((await loadGuardState(root)).settings.guard === "enforce") return true;
  return false;
}

function workspaceAt(cwd: string | null): Location | null {
  return cwd && fs.existsSync(cwd) ? workspaceAround(cwd) : null;
}

function workspaceAround(folder: string): Location | null {
  const location = locate(folder);
  return hasWorkspace(location.root) ? location : null;
}

/** One JSON value, or one a line. A list holds several payloads. */
function payloadsIn(input: string): unknown[] {
  const whole = parseJson(input);
  if (whole !== undefined) return [whole].flat();
  return input.split("\n").flatMap((line, index) => {
    const payload = parseJson(line);
    if (payload === undefined && line.trim()) throw new Error(`Line ${index + 1} of the input is not JSON.`);
    return payload === undefined ? [] : [payload];
  });
}

/** Whatever sends a hook is an agent, so it is never taken for ADMIN. */
function callingAgent({ conversation }: HookCall): string {
  const caller = detectCaller(process.env, "cli");
  const known = caller.kind === "agent" ? caller.id : null;
  const agent = process.env.HOLDPOINT_AGENT ? known : (conversation ?? known);
  return agent && !isReservedName(agent) ? agent : "unknown";
}
