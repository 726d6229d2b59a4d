import fs from "node:fs";
import path from "node:path";
import { isReservedName } from "@/lib/seats/seat";
import { messageOf } from "@/lib/text/words";
import { makeStateFolder } from "@/server/store/files";
import { appendLines, parseJson } from "@/server/store/json-lines";
import { locate, type Location, workspaceFoldersIn } from "@/server/store/locate";
import { FAULT_LOG } from "@/server/store/paths";
import type { Adapter } from "./adapter";
import { callerOf } from "./caller";
import { generic } from "./generic";
import { record } from "./record";

const ADAPTERS = new Map<string, Adapter>([["generic", generic]]);
export const HOOK_TOOLS = [...ADAPTERS.keys()];

/** Records the events on standard input. It never fails the agent that it watches, unless `json` asks for the truth. */
export async function runHook(tool: string, folder: string, json: boolean): Promise<void> {
  let location: Location | null = null;
  try {
    const adapter = ADAPTERS.get(tool);
    if (!adapter) throw new Error(`There is no hook for "${tool}". Use one of: ${HOOK_TOOLS.join(", ")}.`);
    const input = new TextDecoder().decode(fs.readFileSync(0));
    const found = locate(folder);
    if (workspaceFoldersIn(found.root).length === 0) throw new Error(`There is no workspace in ${found.root}.`);
    location = found;
    const events = payloadsIn(input).flatMap((payload) => adapter.eventsOf(payload));
    for (const event of events) await record(event, agentOf(event.agent), location);
    if (json) console.log(JSON.stringify({ recorded: events.length }));
  } catch (error) {
    const message = messageOf(error);
    if (json) console.log(JSON.stringify({ error: { code: "failed", message } }));
    else console.error(`holdpoint hook: ${message}`);
    process.exitCode = json ? 1 : 0;
    if (location) logFault(location.root, tool, message);
  }
}

/** One JSON value, or one a line. */
function payloadsIn(input: string): unknown[] {
  const whole = parseJson(input);
  if (whole !== undefined) return [whole];
  return input.split("\n").flatMap((line, index) => {
    const payload = parseJson(line);
    if (payload === undefined && line.trim()) throw new Error(`Line ${index + 1} of the input is not JSON.`);
    return payload === undefined ? [] : [payload];
  });
}

/** Whatever sends a hook is an agent, so it is never taken for ADMIN. */
function agentOf(named: string | undefined): string {
  const caller = callerOf(process.env, "cli");
  const known = caller.kind === "agent" ? caller.id : null;
  const agent = process.env.HOLDPOINT_AGENT ? known : (named ?? known);
  return agent && !isReservedName(agent) ? agent : "unknown";
}

function logFault(root: string, tool: string, message: string): void {
  try {
    makeStateFolder(root);
    appendLines(path.join(root, FAULT_LOG), [{ v: 1, at: new Date().toISOString(), tool, message }]);
  } catch (error) {
    console.error(`holdpoint hook: ${messageOf(error)}`);
  }
}
