import { Refusal } from "@/lib/commands/refusal";
import type { ParsedInputOf } from "@/lib/commands/table";
import { newContract } from "@/lib/evidence/drafting";
import { secondsOf } from "@/lib/evidence/graph";
import { entriesOf, type Moment } from "@/lib/ledger/entry";
import { ADMIN } from "@/lib/seats/seat";
import { checkIsSeat } from "@/lib/seats/seating";
import { checkMayClaim, checkIsSound } from "@/lib/workspace/claiming";
import type { Dossier } from "@/lib/workspace/dossier";
import { checkIsRepeat } from "@/lib/workspace/repeats";
import { recordedOrigin } from "@/lib/workspace/terms";
import type { Workspace } from "@/lib/workspace/workspace";
import { resolveCommit } from "@/server/git/run";
import { previewOf } from "@/server/store/preview";
import type { Context, Handlers } from "./context";

export const taskHandlers: Handlers<"task new" | "task start" | "task claim" | "task archive"> = {
  "task new": async (input, context) => context.task(await dispatch(input, context)),

  async "task start"(input, context) {
    const name = await dispatch({ ...input, to: context.actor.seat }, context);
    await claim(await context.held(name), undefined, context);
    return context.task(name);
  },

  async "task claim"({ task, since }, context) {
    const dossier = await context.held(task);
    await claim(dossier, since, context);
    return context.task(dossier.task.name);
  },

  async "task archive"({ task: wanted }, context) {
    const dossier = await context.held(wanted);
    const { task } = dossier;
    if (task.stage !== "done") {
      throw new Refusal(
        "wrong_stage",
        `${task.id} is in ${task.stage}, and only done tasks are archived.`,
        "INVALID_TRANSITION",
      );
    }
    checkIsSound(dossier);
    context.commit(
      [{ type: "task_archived", task: task.name }],
      context.project.writer.move(task, "archive", context.signature()),
    );
    return context.task(task.name);
  },
};

/** Returns the new task's file name. */
async function dispatch(input: ParsedInputOf<"task new">, context: Context): Promise<string> {
  const { workspace, observer } = context;
  const { to, title, message, priority, operationId } = input;
  if (to !== ADMIN && to !== "TEAM") checkIsSeat(to, workspace.team);
  const contract = newContract(input, observer.repository !== null, workspace);
  const after = input.after.map((wanted) => context.dossier(wanted).task);
  const parent = input.parent ? context.dossier(input.parent).task : null;
  const draft = { to, title, body: message, priority, parent, contract, after, operationId };
  const file = context.project.writer.task(draft, context.signature());
  const planned = previewOf("TASK", file);
  const earlier = operationId && createdBefore(operationId, file.name, workspace);
  if (earlier) {
    checkIsRepeat(operationId, planned, context.dossier(earlier).task);
    return earlier;
  }
  const terms = { contract, after: after.map((task) => task.name) };
  const tips = await observer.tips();
  context.commit([{ type: "task_created", task: file.name, ...terms, operation: operationId, tips }], [file.step]);
  return file.name;
}

/** A version that records operations plans the same name again. That also finds what another program created. */
function createdBefore(operationId: string, planned: string, { ledger, envelopes }: Workspace): string | undefined {
  const entry = entriesOf("task_created", ledger.entries).find(({ operation }) => operation === operationId);
  return entry?.task ?? envelopes.tasksNamed(planned)[0]?.name;
}

async function claim(dossier: Dossier, revision: string | undefined, context: Context): Promise<void> {
  const { task, contract, after, entries } = dossier;
  const { observer, workspace, session } = context;
  checkIsSound(dossier);
  checkMayClaim(context.actor, dossier, workspace);
  const since = revision && (await resolveCommit(session.worktree, revision));
  if (since === null) throw new Refusal("not_found", `Git knows no commit "${revision}".`);
  const tips = await observer.tips();
  const found = recordedOrigin(entries)
    ? undefined
    : { contract: task.contract, after, created: await tipsAsOf(dossier.created, tips, context) };
  const baseline = await observer.baseline(contract, session.worktree);
  context.commit(
    [{ type: "task_claimed", task: task.name, worktree: session.worktree, tips, since, found, baseline }],
    task.stage === "inbox" ? context.project.writer.move(task, "active", context.signature()) : [],
  );
}

/** Nobody recorded the repository when a task was written by hand. Today's tips that are no newer stand in. */
async function tipsAsOf(created: Moment, tips: string[], { observer }: Context): Promise<Moment> {
  const commits = (await observer.repository?.objects.commits(tips)) ?? [];
  const earlier = commits.filter(({ committedAt }) => committedAt <= secondsOf(created));
  return { at: created.at, tips: earlier.map(({ hash }) => hash) };
}
