import { ADMIN, seatRole } from "@/lib/base/actor";
import type { ReportEnvelope } from "@/lib/fcop/envelope";
import type { LedgerFact } from "@/lib/ledger/entry";
import { needsWork } from "@/lib/tasks/assess";
import { checkIsSound, checkMayReport } from "@/lib/tasks/claiming";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import { toReport } from "@/lib/views/tasks/derive";
import type { Context } from "@/server/context/context";
import { previewEnvelope } from "@/server/fcop/preview";
import { pinRevision } from "@/server/git/revisions";
import type { Handlers } from "./define";

export const reportHandlers: Handlers<"report"> = {
  async report({ task: wanted, message, commit, tests, status }, context) {
    const taskFacts = await context.held(wanted);
    const { observer, workspace, actor } = context;
    const { worktree } = context.session;
    const { task } = taskFacts;
    checkIsSound(taskFacts);
    checkMayReport(actor, taskFacts, workspace);

    // A revision that git does not know is filed as it was given. The evidence then says that it does not exist.
    const pin = async (revision: string): Promise<string> =>
      (await pinRevision(worktree, revision).catch(() => null)) ?? revision;
    const pinned = await Promise.all(commit.map(pin));
    const submits = taskFacts.original !== null && status === "done";
    const draft = { task, status, body: message, commits: pinned, tests: tests ?? null, submits };
    const standsIn = actor.seat === ADMIN && seatRole(taskFacts.seat) !== "TEAM";
    const signature = context.signature(seatRole(standsIn ? taskFacts.seat : actor.seat));
    const { file, steps } = context.project.writer.report(draft, signature);
    const report = previewEnvelope("REPORT", file);

    const fact: LedgerFact = {
      type: "report",
      task: task.name,
      report: file.name,
      status,
      worktree,
      commits: [],
      submits: submits || undefined,
    };
    const commits = taskFacts.original ? [] : await ownCommitsOnceFiled(report, fact, taskFacts, context);
    context.commit([{ ...fact, commits }], steps);
    const filed = context.taskFacts(task.name);
    return { ...toReport(report, filed, workspace), evidence: await observer.evidence(filed, workspace) };
  },
};

async function ownCommitsOnceFiled(
  report: ReportEnvelope,
  fact: LedgerFact,
  taskFacts: TaskFacts,
  context: Context,
): Promise<string[]> {
  const filed = {
    ...taskFacts,
    reports: [...taskFacts.reports, report],
    entries: [...taskFacts.entries, context.toEntry(fact)],
  };
  const work = needsWork(filed) ? await context.observer.work(filed, context.workspace) : null;
  return (work?.kind === "read" && work.git?.own.map(({ hash }) => hash)) || [];
}
