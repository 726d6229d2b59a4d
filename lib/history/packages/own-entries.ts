import type { LedgerEntry } from "@/lib/ledger/entry";
import { Ledger } from "@/lib/ledger/ledger";

/** What every task is read against. Any kind that is not listed must show that it belongs. */
const SHARED = new Set<LedgerEntry["type"]>([
  "settings",
  "seat_assigned",
  "seat_vacated",
  "seat_declared",
  "conflict_ended",
  "alias",
  "team_started",
  "team_stopped",
]);

/**
 * The entries of some tasks: those that name one, what an agent did while it worked on one, and the answers to that.
 * What was done for no task is kept from `idleFrom` on.
 */
export function ownEntries(
  entries: readonly LedgerEntry[],
  tasks: ReadonlySet<string>,
  idleFrom?: string,
): LedgerEntry[] {
  const { periods } = new Ledger(entries);
  const agents = new Set(entries.flatMap((entry) => ("task" in entry && tasks.has(entry.task) ? entry.by.agent : [])));
  const opened = new Map<string, boolean>();
  return entries.filter((entry) => {
    if ("task" in entry) return tasks.has(entry.task);
    if (SHARED.has(entry.type)) return true;
    if (entry.type === "agent_started") return idleFrom !== undefined || agents.has(entry.agent);
    const worked = periods.taskAt(entry.by.agent, entry.at);
    const isOwn = worked ? tasks.has(worked) : idleFrom !== undefined && entry.at >= idleFrom;
    if (entry.type === "handoff_read") return entry.handoffs.every((id) => opened.get(`handoff ${id}`));
    const subject = subjectOf(entry);
    if (!subject) return isOwn;
    if (!opened.has(subject) || entry.type === "lease_taken") opened.set(subject, isOwn);
    return opened.get(subject);
  });
}

/** What ties an entry to the later ones that answer or end it. */
function subjectOf(entry: LedgerEntry): string | null {
  if ("request" in entry) return `request ${entry.request}`;
  if (entry.type === "lease_taken") return `lease ${entry.by.agent} ${entry.name}`;
  if (entry.type === "lease_dropped") return `lease ${entry.holder} ${entry.name}`;
  if (entry.type === "handoff_sent") return `handoff ${entry.handoff}`;
  return entry.type === "handoff_closed" ? `handoff ${entry.thread}` : null;
}
