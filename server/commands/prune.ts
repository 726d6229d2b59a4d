import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { count, formatBytes, listed } from "@/lib/base/words";
import { firstDayKept, listNeededSpans, type NeededSpan, reliesOn } from "@/lib/history/retention/pruning";
import { indented, paragraphs, table } from "@/server/commands/text/layout";
import { listOldSnapshots } from "@/server/evidence/prune-snapshots";
import { logsIn, readLogFacts, removeLog } from "@/server/store/activity-logs";
import { LEDGER_FILE } from "@/server/system/paths";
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
      "A log holds one agent's events of one UTC day, and goes or stays whole. From a task's first claim to its " +
        "last judgment, or to now while it is open, its agents' logs stay, and so does any log with an edit or a " +
        "commit.",
      "What goes is missing from the stream, replay and trends. Old snapshots of agents' work go too, unless their " +
        "task is still in hand. The ledger, tasks and checks' output are never touched. It is refused while the " +
        "ledger has a damaged line.",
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
      if (retention === null)
        return { dryRun, retention, removed: [], kept: [], recent: logs.length, snapshotObjects: 0 };
      if (project.workspace.faults.some(({ path }) => path === LEDGER_FILE)) {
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
      const files = [...removed, ...objects.map((path) => ({ path }))];
      for (const place of places) for (const file of files) removeLog(place, file);
      return { dryRun, retention, removed, kept, recent: logs.length - old.length, snapshotObjects: objects.length };
    },
    text: renderPruning,
  }),
};

function renderPruning({ dryRun, retention, removed, kept, recent, snapshotObjects }: Pruning): string {
  if (retention === null) return UNSET;
  const [remove, keep] = dryRun ? ["Would remove", "Would keep"] : ["Removed", "Kept"];
  const age = count(retention, "day");
  return paragraphs(
    removed.length > 0
      ? section(`${remove} ${count(removed.length, "log")} older than ${age}`, removed)
      : snapshotObjects === 0 && "Nothing to remove.",
    snapshotObjects > 0 && `${remove} ${count(snapshotObjects, "object")} of old snapshots.`,
    kept.length > 0 && section(`${keep} ${count(kept.length, "old log")} that tasks rely on`, kept),
    recent > 0 && `${keep} ${count(recent, "log")} of the last ${age}.`,
  );
}

function section(title: string, logs: OldLog[]): string {
  const rows = logs.map(({ path, bytes, neededBy }) => [
    path,
    formatBytes(bytes),
    listed(neededBy.map(({ task, why }) => `${task} (${why})`)),
  ]);
  return `${title} (${formatBytes(logs.reduce((sum, { bytes }) => sum + bytes, 0))}):\n${indented(table(rows))}`;
}
