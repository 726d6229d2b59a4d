import { needsWork } from "@/lib/evidence/evaluate";
import type { ReportEnvelope } from "@/lib/fcop/envelope";
import type { LedgerFact } from "@/lib/ledger/entry";
import { ADMIN, roleOf } from "@/lib/seats/seat";
import { checkIsSound, checkMayReport } from "@/lib/workspace/claiming";
import { reportOf } from "@/lib/workspace/derive";
import type { Dossier } from "@/lib/workspace/dossier";
import { pinRevision } from "@/server/git/revisions";
import { previewOf } from "@/server/store/preview";
import type { Context, Handlers } from "./context";

export const reportHandlers: Handlers<"report"> = {
  async report({ task: wanted, message, commit, tests, status }, context) {
    const dossier = await context.held(wanted);
    const { observer, workspace, actor } = context;
    const { worktree } = context.session;
    const { task } = dossier;
    checkIsSound(dossier);
    checkMayReport(actor, dossier, workspace);

    // A revision that git does not know is filed as it was given. The evidence then says that it does not exist.
    const pin = async (revision: string): Promise<string> =>
      (await pinRevision(worktree, revision).catch(() => null)) ?? revision;
    const pinned = await Promise.all(commit.map(pin));
    const submits = dossier.original !== null && status === "done";
    const draft = { task, status, body: message, commits: pinned, tests: tests ?? null, submits };
    const standsIn = actor.seat === ADMIN && roleOf(dossier.seat) !== "TEAM";
    const signature = context.signature(roleOf(standsIn ? dossier.seat : actor.seat));
    const { file, steps } = context.project.writer.report(draft, signature);
    const report = previewOf("REPORT", file);

    const fact: LedgerFact = {
      type: "report",
      task: task.name,
      report: file.name,
      status,
      worktree,
      commits: [],
      submits: submits || undefined,
    };
    const commits = dossier.original ? [] : await ownCommitsOnceFiled(report, fact, dossier, context);
    context.commit([{ ...fact, commits }], steps);
    const filed = context.dossier(task.name);
    return { ...reportOf(report, filed, workspace), evidence: await observer.evidence(filed, workspace) };
  },
};

async function ownCommitsOnceFiled(
  report: ReportEnvelope,
  fact: LedgerFact,
  dossier: Dossier,
  context: Context,
): Promise<string[]> {
  const filed = {
    ...dossier,
    reports: [...dossier.reports, report],
    entries: [...dossier.entries, context.entryOf(fact)],
  };
  const work = needsWork(filed) ? await context.observer.work(filed, context.workspace) : null;
  return (work?.kind === "read" && work.git?.own.map(({ hash }) => hash)) || [];
}
