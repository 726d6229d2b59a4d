import path from "node:path";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { count, formatBytes, listed } from "@/lib/base/words";
import { firstDayKept, isExpired, listNeededSpans, type NeededSpan, reliesOn } from "@/lib/history/retention/pruning";
import { spareRuns } from "@/lib/history/retention/thinning";
import type { Ledger } from "@/lib/ledger/ledger";
import { indented, paragraphs, table } from "@/server/commands/text/layout";
import { listOldSnapshots } from "@/server/evidence/prune-snapshots";
import { outputFile } from "@/server/evidence/saved-output";
import { logsIn, readLogFacts, removeLog } from "@/server/store/activity-logs";
import { plainFile } from "@/server/store/backup-copies";
import { dropOwnCache } from "@/server/store/caches";
import { thinnedLog } from "@/server/store/thin-logs";
import { replace } from "@/server/system/files";
import { COMMANDS_CACHE, LEDGER_FILE } from "@/server/system/paths";
import { defineCommand } from "./define";

interface OldLog {
  /** From the project root. */
  path: string;
  bytes: number;
  /** Empty for a log that went. */
  neededBy: Pick<NeededSpan, "task" | "why">[];
}

interface Pruning {
  dryRun: boolean;
  /** In days. Null where it is unset, and everything stays. */
  retention: number | null;
  removed: OldLog[];
  /** Old logs that an open task or a judgment relies on. */
  kept: OldLog[];
  /** Those of the kept logs that were cut down to what finished tasks' evidence rests on, each with the bytes freed. */
  thinned: { path: string; bytes: number }[];
  /** How many outputs of finished tasks' checks went. */
  outputs: number;
  /** How many logs are too young to go. */
  recent: number;
  /** How many git objects of old snapshots went. */
  snapshotObjects: number;
}

const UNSET =
  "`retention` is not set, so all activity is kept. Give it a number of days in holdpoint.yaml, then run `holdpoint config accept`.";

export const pruneCommands = {
  prune: defineCommand({
    summary: "Remove activity older than `retention`, except what an open task or a judgment relies on",
    details: [
      "A log holds one agent's events of one UTC day. From a task's first claim to its last judgment, or to now " +
        "while it is open, its agents' logs stay, and so does any log with an edit or a commit.",
      "A log that only finished tasks rely on is cut to 16 kB for each: commits, runs of checks and edits stay " +
        "first, and what commands printed goes. Of such a task's checks, the output that a judge saw stays, and " +
        "the latest 64 kB of the rest.",
      "What goes is missing from the stream, replay and trends. Old snapshots of agents' work go too, unless their " +
        "task is still open. The ledger and the tasks are never touched. It is refused while the ledger has a " +
        "damaged line.",
    ],
    example: "holdpoint prune --dry-run",
    section: "maintain",
    access: "admin",
    writes: true,
    input: z.strictObject({ dryRun: z.boolean().default(false).describe("only show what would go") }),
    async run({ dryRun }, { project, workspace, now }): Promise<Pruning> {
      const { settings, ledger, envelopes } = workspace;
      const { root } = project;
      const retention = settings.retention ?? null;
      const logs = logsIn(root);
      const nothing = { removed: [], kept: [], thinned: [], outputs: 0, snapshotObjects: 0 };
      if (retention === null) return { dryRun, retention, ...nothing, recent: logs.length };
      if (workspace.faults.some((fault) => fault.path === LEDGER_FILE)) {
        const fault = "The ledger is damaged, so what tasks rely on is unknown";
        throw new Refusal("unreadable", `${fault}. Nothing was removed. See \`holdpoint doctor\`.`);
      }

      const firstDay = firstDayKept(retention, now);
      const reliances = listNeededSpans(ledger, envelopes);
      const old = logs
        .filter(({ day }) => day < firstDay)
        .map((log): OldLog => {
          const facts = readLogFacts(root, log, (id) => ledger.resolveAgent(id));
          const neededBy = reliances.filter((each) => reliesOn(each, facts)).map(({ task, why }) => ({ task, why }));
          return { path: log.path, bytes: log.bytes, neededBy };
        });
      const removed = old.filter(({ neededBy }) => neededBy.length === 0);
      const kept = old.filter(({ neededBy }) => neededBy.length > 0);
      const places = dryRun ? [] : [project.backup?.folder ?? [], root].flat();
      const objects = await listOldSnapshots(root, firstDay, workspace);
      const outputs = listSpareOutputs(root, firstDay, ledger);
      const files = [...removed, ...[...objects, ...outputs].map((file) => ({ path: file }))];
      for (const place of places) for (const file of files) removeLog(place, file);
      const thinned = kept
        .filter(({ neededBy }) => neededBy.every(({ why }) => why === "judged"))
        .flatMap((log) => {
          const text = thinnedLog(root, log, ledger);
          if (text === null) return [];
          for (const place of places) replace(path.join(place, log.path), text);
          return { path: log.path, bytes: log.bytes - Buffer.byteLength(text) };
        });
      for (const { path: log } of dryRun ? [] : [...removed, ...thinned])
        dropOwnCache(root, `${COMMANDS_CACHE}/${path.basename(path.dirname(log))}`);
      const counts = { outputs: outputs.length, recent: logs.length - old.length, snapshotObjects: objects.length };
      return { dryRun, retention, removed, kept, thinned, ...counts };
    },
    text: renderPruning,
  }),
};

function listSpareOutputs(root: string, firstDay: string, ledger: Ledger): string[] {
  const bytesOf = (run: string): number => plainFile(path.join(root, outputFile(run)))?.size ?? 0;
  return [...new Set(ledger.ofType("check").map(({ task }) => task))]
    .filter((task) => isExpired(task, firstDay, ledger))
    .flatMap((task) => spareRuns(ledger.about(task), bytesOf).map(outputFile));
}

function renderPruning(pruning: Pruning): string {
  const { dryRun, retention, removed, kept, thinned, outputs, recent, snapshotObjects } = pruning;
  if (retention === null) return UNSET;
  const [remove, keep, cut] = dryRun ? ["Would remove", "Would keep", "Would cut"] : ["Removed", "Kept", "Cut"];
  const age = count(retention, "day");
  return paragraphs(
    removed.length + thinned.length + outputs + snapshotObjects === 0 && "Nothing to remove.",
    removed.length > 0 && section(`${remove} ${count(removed.length, "log")} older than ${age}`, removed),
    thinned.length > 0 && `${cut} ${totalBytes(thinned)} from ${count(thinned.length, "log")} of finished tasks.`,
    outputs > 0 && `${remove} the output of ${count(outputs, "old run")} of checks.`,
    snapshotObjects > 0 && `${remove} ${count(snapshotObjects, "object")} of old snapshots.`,
    kept.length > 0 && section(`${keep} ${count(kept.length, "old log")} that tasks rely on`, kept),
    recent > 0 && `${keep} ${count(recent, "log")} of the last ${age}.`,
  );
}

function section(title: string, logs: OldLog[]): string {
  const rows = logs.map((log) => [
    log.path,
    formatBytes(log.bytes),
    listed(log.neededBy.map(({ task, why }) => `${task} (${why})`)),
  ]);
  return `${title} (${totalBytes(logs)}):\n${indented(table(rows))}`;
}

function totalBytes(files: readonly { bytes: number }[]): string {
  return formatBytes(files.reduce((sum, { bytes }) => sum + bytes, 0));
}
