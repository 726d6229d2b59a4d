import type { AgentEvent } from "@/lib/activity/event";
import { clipped } from "@/lib/base/words";
import { lastSeenContents, checkState, listRuns } from "@/lib/evidence/checks/runs";
import { filterEntries } from "@/lib/ledger/entry";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Presence } from "./seat";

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
  const log = { settings, events, runs: filterEntries("check", commands) };
  const contents = lastSeenContents(log);
  return {
    agent,
    tool: events.findLast(({ tool }) => tool)?.tool ?? null,
    state: isCommandLatest ? "working" : event ? stateAfter(event) : "unseen",
    lastSeen: isCommandLatest ? command.at : (event?.at ?? null),
    asks: event?.kind === "waiting" && !isCommandLatest ? clipped(event.text, MESSAGE_LENGTH) : null,
    lastMessage: said && "text" in said && said.text ? { text: clipped(said.text, MESSAGE_LENGTH), at: said.at } : null,
    checks: Object.keys(settings.checks).map((name) => ({ name, state: checkState(listRuns(name, log, contents)) })),
  };
}

function stateAfter({ kind, subagent }: AgentEvent): Presence["state"] {
  if (kind === "session_end") return "ended";
  return kind === "waiting" || kind === "session_start" || (kind === "turn_end" && !subagent) ? "waiting" : "working";
}
