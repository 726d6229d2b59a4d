import type { AgentEvent } from "@/lib/activity/event";
import { clipped } from "@/lib/base/words";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import { entriesOfCheck, commandOutcome } from "@/lib/evidence/checks/runs";
import type { LedgerEntry } from "@/lib/ledger/entry";
import type { Check, Settings } from "@/lib/settings/settings";
import type { Workspace } from "@/lib/tasks/workspace";
import type { CheckState, Presence } from "./seat";

const MESSAGE_LENGTH = 400;

export function getPresence(agent: string, { activity, ledger, settings }: Workspace): Presence {
  const events = activity.by(agent);
  const commands = ledger.entries.filter(({ by }) => by.agent === agent);
  const event = events.findLast(({ kind }) => kind !== "usage");
  const command = commands.at(-1);
  const said = events.findLast(
    (seen) => (seen.kind === "message" || seen.kind === "turn_end") && !seen.subagent && seen.text,
  );
  const isCommandLatest = command && command.at > (event?.at ?? "");
  return {
    agent,
    tool: events.findLast(({ tool }) => tool)?.tool ?? null,
    state: isCommandLatest ? "working" : event ? stateAfter(event) : "unseen",
    lastSeen: isCommandLatest ? command.at : (event?.at ?? null),
    asks: event?.kind === "waiting" && !isCommandLatest ? clipped(event.text, MESSAGE_LENGTH) : null,
    lastMessage: said && "text" in said && said.text ? { text: clipped(said.text, MESSAGE_LENGTH), at: said.at } : null,
    checks: Object.entries(settings.checks).map(([name, check]) => ({
      name,
      state: checkState(latestRun(name, check, settings, events, commands), events),
    })),
  };
}

function stateAfter({ kind, subagent }: AgentEvent): Presence["state"] {
  if (kind === "session_end") return "ended";
  return kind === "waiting" || kind === "session_start" || (kind === "turn_end" && !subagent) ? "waiting" : "working";
}

interface Run {
  at: string;
  result: CheckState;
  /** Empty if files changed while it ran. */
  contents: string[];
}

/** The agent's own latest run of a check, with or without a task. */
function latestRun(
  name: string,
  check: Check,
  settings: Settings,
  events: readonly AgentEvent[],
  commands: readonly LedgerEntry[],
): Run | undefined {
  const recorded = entriesOfCheck(name, check, commands).at(-1);
  for (const event of events.toReversed()) {
    if (event.at <= (recorded?.at ?? "")) break;
    const mayBeCheck = event.kind === "shell" && (event.contentBefore ?? event.contentAfter);
    const outcome = mayBeCheck && commandOutcome(event, check, settings);
    if (outcome) return { at: event.at, ...outcome };
  }
  return recorded;
}

function checkState(run: Run | undefined, events: readonly AgentEvent[]): CheckState {
  if (!run) return "not_run";
  const { at, result, contents } = run;
  if (result === "passed" && contents.length === 0) return "stale";
  const changesIt = (event: AgentEvent): boolean => {
    if (event.kind === "edit") return !isBookkeeping(event.path) && !event.path.startsWith("../");
    return event.kind === "turn_end" && !!event.content && contents.length > 0 && !contents.includes(event.content);
  };
  return events.some((event) => event.at > at && changesIt(event)) ? "stale" : result;
}
