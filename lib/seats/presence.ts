import type { AgentEvent } from "@/lib/activity/event";
import { matchEvent } from "@/lib/checks/matching";
import { resultOf } from "@/lib/checks/runs";
import { isBookkeeping } from "@/lib/evidence/paths";
import { entriesOf, type LedgerEntry } from "@/lib/ledger/entry";
import type { Check } from "@/lib/settings/settings";
import { clipped } from "@/lib/text/words";
import type { Workspace } from "@/lib/workspace/workspace";
import type { CheckState, Presence } from "./seat";

const MESSAGE_LENGTH = 400;

export function presenceOf(agent: string, { activity, ledger, settings }: Workspace): Presence {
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
      state: checkState(name, check, events, commands),
    })),
  };
}

function stateAfter({ kind, subagent }: AgentEvent): Presence["state"] {
  if (kind === "session_end") return "ended";
  return kind === "waiting" || kind === "session_start" || (kind === "turn_end" && !subagent) ? "waiting" : "working";
}

/** By the agent's own latest run of a check, with or without a task. */
function checkState(
  name: string,
  check: Check,
  events: readonly AgentEvent[],
  commands: readonly LedgerEntry[],
): CheckState {
  const seen = events.findLast(
    (event) => event.kind === "shell" && (event.contentBefore ?? event.contentAfter) && matchEvent(event, check),
  );
  const recorded = entriesOf("check", commands).findLast((entry) => entry.name === name);
  let run: { at: string; result: CheckState; contents: (string | undefined)[] } | undefined = recorded;
  if (seen?.kind === "shell" && seen.at > (recorded?.at ?? "")) {
    const { result } = resultOf(seen.exit, seen.tests ?? null, null, check);
    run = {
      at: seen.at,
      result: matchEvent(seen, check) === "same" ? result : "unknown",
      contents: [seen.contentAfter ?? seen.contentBefore],
    };
  }
  if (!run) return "not_run";
  const { at, contents } = run;
  const changesIt = (event: AgentEvent): boolean => {
    if (event.kind === "edit") return !isBookkeeping(event.path) && !event.path.startsWith("../");
    return event.kind === "turn_end" && event.content !== undefined && !contents.includes(event.content);
  };
  return events.some((event) => event.at > at && changesIt(event)) ? "stale" : run.result;
}
