import { DAY_MS } from "@/lib/base/duration";
import { ENVELOPE_TYPES, type EnvelopeType, type TaskEnvelope } from "@/lib/fcop/envelope";
import type { Workspace } from "./workspace";

/**
 * At least the tasks to which anything happened from a time on, by the ledger or by files of these types.
 * With no time, all of them.
 */
export function tasksSince(
  { envelopes, ledger }: Workspace,
  from: string,
  types: readonly EnvelopeType[] = ENVELOPE_TYPES,
): TaskEnvelope[] {
  if (!from) return envelopes.all("TASK").sort(byPath);
  const entries = ledger.since(from).filter(({ at }) => at >= from);
  const names = new Set(
    [...entries, ...ledger.periods.since(from)].flatMap((each) => ("task" in each ? each.task : [])),
  );
  // A file may state a time in another zone than it was written in.
  const written = new Date(Date.parse(from) - DAY_MS).toISOString().slice(0, 10);
  const linked = types
    .flatMap((type) => envelopes.modifiedFrom(type, written))
    .flatMap((file) => (file.type === "TASK" ? file : (envelopes.findLink(file)?.task ?? [])));
  const tasks = new Set([...[...names].flatMap((name) => envelopes.tasksNamed(name)), ...linked]);
  return [...tasks].sort(byPath);
}

function byPath(a: TaskEnvelope, b: TaskEnvelope): number {
  return a.path < b.path ? -1 : 1;
}
