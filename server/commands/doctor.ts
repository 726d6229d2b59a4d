import colors from "picocolors";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { count } from "@/lib/base/words";
import { byWriting } from "@/lib/fcop/names";
import { adoptedRecord } from "@/lib/judgments/adoption";
import { filterEntries } from "@/lib/ledger/entry";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import type { Problem } from "@/lib/tasks/workspace";
import type { Connection } from "@/lib/tools/connection";
import { byKind, type HealthFinding, isProblem, type Repair } from "@/lib/views/health/finding";
import { Audit } from "@/lib/views/health/audit";
import { renderConnections } from "@/server/commands/text/connections";
import { paragraphs, wrapped } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { examine } from "@/server/health/examine";
import { gitFaultFindings } from "@/server/health/git-fault";
import { forgetMissing, repair } from "@/server/health/repair";
import { CONNECTORS } from "@/server/tools/connect/connectors";
import { probeHook } from "@/server/tools/connect/probe";
import { usesLauncher } from "@/server/tools/connect/status";
import { listConnections } from "./connections";
import { defineCommand } from "./define";

export interface Health {
  /** All that is wrong or worth a look, after any repair. */
  findings: HealthFinding[];
  /** The faults that show in the workspace's files alone. */
  problems: Problem[];
  /** Null unless a repair was asked for. */
  repaired: Repair[] | null;
  adopted: string[];
  connections: Connection[];
}

export const doctorCommands = {
  doctor: defineCommand({
    summary: "Find broken files, stray copies, drift and silent hooks, each with its remedy. Exits 1 on a problem",
    details: [
      "It lists missing records, interrupted writes, edited judgments, settings that wait, unreadable files, " +
        "sync-conflict copies, tasks that were moved by hand, repeated ids, and rules that are out of sync. It also " +
        "tries each tool's hook; faults in hooks leave the exit status at 0.",
      "Sync-conflict copies are known by their names, so some of OneDrive's show as repeated ids. --repair " +
        "deletes nothing: what it replaces goes to .holdpoint/set-aside/. --adopt takes reviews in the name of " +
        "ADMIN or PM that are newer than the task's last witnessed judgment.",
    ],
    example: "holdpoint doctor",
    section: "maintain",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      repair: z
        .boolean()
        .default(false)
        .describe("as ADMIN, restore missing records, finish an interrupted write and set identical copies aside"),
      forget: z
        .boolean()
        .default(false)
        .describe("as ADMIN, drop the backup of files, or a workspace, deleted on purpose"),
      adopt: z.boolean().default(false).describe("as ADMIN, let the reviews that Holdpoint did not witness count"),
    }),
    adminFlags: ["adopt", "forget", "repair"],
    recovers: true,
    reads: ({ envelopes, ledger }) => [envelopes.values(), ledger.entries],
    progress: "Examining the workspace",
    async run(input, context): Promise<Health> {
      if (input.repair && input.forget) throw new Refusal("usage", "Give --repair or --forget, not both.");
      const forgotten = input.forget ? forgetMissing(context.project) : null;
      const repaired = input.repair ? await repair(context.project, context.now) : forgotten;
      if (!context.session.watched) context.project.upkeep?.update([], true);
      const adopted = input.adopt ? await adoptReviews(context) : [];
      const connections = listConnections(context).map((connection) => probed(connection, context.project.root));
      // A server's audit may be waiting for the lock that a write holds.
      const isWriting = input.adopt || input.forget || input.repair;
      const audit = (!isWriting && (await context.session.audit?.())) || Audit.of(context.workspace);
      const findings = examine(context.project, audit, connections, context.session.worktree);
      findings.push(...(await gitFaultFindings(context.project.root)));
      return { findings, problems: audit.problems(context.workspace), repaired, adopted, connections };
    },
    text: renderHealth,
    failed: ({ findings }) => findings.some(isProblem),
  }),
};

/** Settings that read well may still not run. */
function probed(connection: Connection, root: string): Connection {
  const { tool, state } = connection;
  const fault = state === "connected" && usesLauncher(CONNECTORS[tool], root) && probeHook(tool, root);
  return fault
    ? { ...connection, state: "outdated", why: `${fault} Mend that, or run \`holdpoint connect ${tool}\`.` }
    : connection;
}

/** Adopting moves no task and writes no file: it lets the ledger vouch for reviews that are already there. */
async function adoptReviews(context: Context): Promise<string[]> {
  const { observer, workspace } = context;
  const witnessed = new Set(filterEntries("judgment", workspace.ledger.entries).map(({ review }) => review));
  const adopted: string[] = [];
  for (const review of workspace.envelopes.all("REVIEW").sort(byWriting)) {
    const task = workspace.envelopes.findLink(review)?.task;
    if (!task || witnessed.has(review.name)) continue;
    const taskFacts = gatherTaskFacts(task, workspace);
    const record = adoptedRecord(
      review,
      taskFacts,
      await observer.evidence(taskFacts, workspace),
      workspace.team.leader,
    );
    if (!record) continue;
    context.commit([
      { type: "judgment", task: task.name, review: review.name, digest: review.digest, moves: [], record, tips: [] },
    ]);
    adopted.push(review.path);
  }
  return adopted;
}

function renderHealth({ findings, repaired, adopted, connections }: Health): string {
  // The table of connections has its own notes on hooks.
  const shown = findings.filter(({ code }) => !code.startsWith("hook_"));
  return paragraphs(
    adopted.map((path) => `Adopted ${path}`).join("\n"),
    repaired?.map(({ path, did }) => `${colors.green("✓")} ${path}\n${wrapped(did, 2)}`).join("\n"),
    ...byKind(shown).map(
      (group) =>
        `${colors.bold(group.title)} ${colors.dim(`(${group.findings.length})`)}\n${group.findings.map(renderFinding).join("\n")}`,
    ),
    renderConnections(connections),
    closingLine(findings.filter(isProblem), repaired),
  );
}

function renderFinding({ path, cause, remedy, command }: HealthFinding): string {
  const lines = [`${colors.yellow("!")} ${path}`, wrapped(cause, 2), colors.dim(wrapped(remedy, 2))];
  return [...lines, ...(command ? [`  ${colors.dim("$")} ${command}`] : [])].join("\n");
}

function closingLine(problems: HealthFinding[], repaired: Health["repaired"]): string {
  const total = count(problems.length, "problem");
  if (repaired) {
    const did = repaired.length > 0 ? `Repaired ${repaired.length}.` : "Nothing was changed.";
    return `${did} ${problems.length > 0 ? `Left ${total} for you to decide.` : "No problems are left."}`;
  }
  if (problems.length === 0) return `${colors.green("✓")} No problems found.`;
  const safe = problems.filter(({ repairable }) => repairable).length;
  return `${total}.${safe > 0 ? ` \`holdpoint doctor --repair\` can safely put ${safe} right.` : ""}`;
}
