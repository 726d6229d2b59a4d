import { count, listed } from "@/lib/base/words";
import type { OldLog, Pruning } from "@/lib/commands/prune";
import { indented, paragraphs, table } from "./layout";

const UNSET =
  "`retention` is not set, so all activity is kept. Give it a number of days in holdpoint.yaml, then run `holdpoint config accept`.";

export const pruneRenderers = { prune: { text: renderPruning } };

function renderPruning({ dryRun, retention, removed, kept, recent }: Pruning): string {
  if (retention === null) return UNSET;
  const [remove, keep] = dryRun ? ["Would remove", "Would keep"] : ["Removed", "Kept"];
  const age = count(retention, "day");
  return paragraphs(
    removed.length > 0
      ? section(`${remove} ${count(removed.length, "log")} older than ${age}`, removed)
      : "Nothing to remove.",
    kept.length > 0 && section(`${keep} ${count(kept.length, "old log")} that tasks rely on`, kept),
    recent > 0 && `${keep} ${count(recent, "log")} of the last ${age}.`,
  );
}

function section(title: string, logs: OldLog[]): string {
  const rows = logs.map(({ path, bytes, neededBy }) => [
    path,
    formatSize(bytes),
    listed(neededBy.map(({ task, why }) => `${task} (${why})`)),
  ]);
  return `${title} (${formatSize(logs.reduce((sum, { bytes }) => sum + bytes, 0))}):\n${indented(table(rows))}`;
}

function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
