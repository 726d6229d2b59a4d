import { clipped } from "@/lib/base/words";
import { lastSeenContents, checkState, listRuns } from "@/lib/evidence/checks/runs";
import type { Workspace } from "@/lib/tasks/workspace";
import { doingAfter } from "./doing";
import type { Presence } from "./seat";

const MESSAGE_LENGTH = 400;
/** An agent's card speaks of the content that it last saw, which older runs than these are not about. */
const RUNS_READ = 50;

export function getPresence(agent: string, { activity, ledger, settings }: Workspace): Presence {
  const events = activity.by(agent);
  const event = events.findLast(({ kind }) => kind !== "usage");
  const command = ledger.lastBy(agent);
  const said = events.findLast(
    (seen) => (seen.kind === "message" || seen.kind === "turn_end") && !seen.subagent && seen.text,
  );
  const isEnd = event?.kind === "turn_end" || event?.kind === "session_end";
  const seenAt = (isEnd && event.endedAt) || event?.at;
  const isCommandLatest = command && command.at > (seenAt ?? "");
  const { state, asks } = doingAfter(events);
  const log = { settings, events, runs: ledger.latestBy(agent, "check", RUNS_READ) };
  const contents = lastSeenContents(log);
  return {
    agent,
    tool: events.findLast(({ tool }) => tool)?.tool ?? null,
    state: isCommandLatest ? "working" : state,
    lastSeen: isCommandLatest ? command.at : (seenAt ?? null),
    asks: asks !== null && !isCommandLatest ? clipped(asks, MESSAGE_LENGTH) : null,
    lastMessage: said && "text" in said && said.text ? { text: clipped(said.text, MESSAGE_LENGTH), at: said.at } : null,
    checks: Object.keys(settings.checks).map((name) => ({ name, state: checkState(listRuns(name, log, contents)) })),
  };
}
