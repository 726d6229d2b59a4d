import { Refusal } from "@/lib/commands/refusal";
import type { ParsedInputOf } from "@/lib/commands/table";
import { newContract } from "@/lib/evidence/drafting";
import { secondsOf } from "@/lib/evidence/graph";
import type { Moment } from "@/lib/ledger/entry";
import { ADMIN } from "@/lib/seats/seat";
import { checkIsSeat } from "@/lib/seats/seating";
import { checkMayClaim, checkIsSound } from "@/lib/workspace/claiming";
import type { Dossier } from "@/lib/workspace/dossier";
import { recordedOrigin } from "@/lib/workspace/terms";
import { resolveCommit } from "@/server/git/run";
import { previewOf } from "@/server/store/preview";
import type { Context, Handlers } from "./context";

export const taskHandlers: Handlers<"task new" | "task start" | "task claim" | "task archive"> = {
  "task new": async (input, context) => context.task(await dispatch(input, context)),

  async "task start"(input, context) {
    const name = await dispatch({ ...input, to: context.actor.seat }, context);
    await claim(context.dossier(name), undefined, context);
    return context.task(name);
  },

  async "task claim"({ task, since }, context) {
    const dossier = context.dossier(task);
    await claim(dossier, since, context);
    return context.task(dossier.task.name);
  },

  "task archive"({ task: wanted }, context) {
    const dossier = context.dossier(wanted);
    const { task } = dossier;
    if (task.stage !== "done") {
      throw new Refusal("wrong_stage", `${task.id} is in ${task.stage}, and only done tasks are archived.`);
    }
    checkIsSound(dossier);
    context.commit(
      [{ type: "task_archived", task: task.name }],
      context.project.writer.move(task, ["archive"], context.signature()),
    );
    return context.task(task.name);
  },
};

/** Returns the new task's file name. */
async function dispatch(input: ParsedInputOf<"task new">, context: Context): Promise<string> {
  const { workspace, observer } = context;
  const { to, title, message, priority } = input;
  if (to !== ADMIN && to !== "TEAM") checkIsSeat(to, workspace.team);
  const contract = newContract(input, observer.repository !== null, workspace);
  const after = input.after.map((wanted) => context.dossier(wanted).task);
  const parent = input.parent ? context.dossier(input.parent).task : null;
  const draft = { to, title, body: message, priority, parent, contract, after };
  const file = context.project.writer.task(draft, context.signature());
  const { name } = previewOf("TASK", file);
  const terms = { contract, after: after.map((task) => task.name) };
  context.commit([{ type: "task_created", task: name, ...terms, tips: await observer.tips() }], [file.step]);
  return name;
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
    context.project.writer.move(task, task.stage === "inbox" ? ["active"] : [], context.signature()),
  );
}

/** Nobody recorded the repository when a task was written by hand. Today's tips that are no newer stand in. */
async function tipsAsOf(created: Moment, tips: string[], { observer }: Context): Promise<Moment> {
  const commits = (await observer.repository?.objects.commits(tips)) ?? [];
  const earlier = commits.filter(({ committedAt }) => committedAt <= secondsOf(created));
  return { at: created.at, tips: earlier.map(({ hash }) => hash) };
}
