import { ADMIN } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import type { PRIORITIES } from "@/lib/fcop/envelope";
import { checkIsSeat } from "@/lib/fcop/manifest";
import type { EntryOf, Moment } from "@/lib/ledger/entry";
import { checkIsSound, checkMayClaim } from "@/lib/tasks/claiming";
import { toSeconds } from "@/lib/tasks/commit-graph";
import { type ContractChoices, newContract } from "@/lib/tasks/contracts";
import { checkIsRepeat } from "@/lib/tasks/repeats";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import { recordedOrigin } from "@/lib/tasks/terms";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Context } from "@/server/context/context";
import { previewEnvelope } from "@/server/fcop/preview";
import { resolveCommit } from "@/server/git/run";

interface NewTask extends ContractChoices {
  to: string;
  title: string;
  message: string;
  priority: (typeof PRIORITIES)[number];
  after: string[];
  parent?: string;
  operationId?: string;
  origin?: "session" | "branch";
  adopted?: EntryOf<"task_created">["adopted"];
}

/** Returns the new task's file name. */
export async function dispatch(input: NewTask, context: Context): Promise<string> {
  const { workspace, observer } = context;
  const { to, title, message, priority, operationId } = input;
  if (to !== ADMIN && to !== "TEAM") checkIsSeat(to, workspace.team);
  const contract = newContract(input, observer.repository !== null, workspace);
  const after = input.after.map((wanted) => context.taskFacts(wanted).task);
  const parent = input.parent ? context.taskFacts(input.parent).task : null;
  const draft = { to, title, body: message, priority, parent, contract, after, operationId };
  const file = context.project.writer.task(draft, context.signature());
  const planned = previewEnvelope("TASK", file);
  const earlier = operationId && createdBefore(operationId, file.name, workspace);
  if (earlier) {
    checkIsRepeat(operationId, planned, context.taskFacts(earlier).task);
    return earlier;
  }
  const terms = { contract, after: after.map((task) => task.name) };
  const tips = await observer.tips();
  const text = { title: planned.title, body: planned.body };
  context.commit(
    [
      {
        type: "task_created",
        task: file.name,
        ...terms,
        text,
        origin: input.origin,
        adopted: input.adopted,
        operation: operationId,
        tips,
      },
    ],
    [file.step],
  );
  return file.name;
}

/** A version that records operations plans the same name again. That also finds what another program created. */
function createdBefore(operationId: string, planned: string, { ledger, envelopes }: Workspace): string | undefined {
  const entry = ledger.ofType("task_created").find(({ operation }) => operation === operationId);
  return entry?.task ?? envelopes.tasksNamed(planned)[0]?.name;
}

export async function claim(
  taskFacts: TaskFacts,
  { since: revision, began }: { since?: string; began?: string },
  context: Context,
): Promise<void> {
  const { task, contract, after, entries } = taskFacts;
  const { observer, workspace, session } = context;
  checkIsSound(taskFacts);
  checkMayClaim(context.actor, taskFacts, workspace);
  const since = revision && (await resolveCommit(session.worktree, revision));
  if (since === null) throw new Refusal("not_found", `Git knows no commit "${revision}".`);
  const tips = await observer.tips();
  const found = recordedOrigin(entries)
    ? undefined
    : { contract: task.contract, after, created: await momentWithTips(taskFacts.created, tips, context) };
  const text = found && { title: task.title, body: task.body };
  const baseline = await observer.baseline(contract, session.worktree);
  context.commit(
    [{ type: "task_claimed", task: task.name, worktree: session.worktree, tips, since, began, found, text, baseline }],
    task.stage === "inbox" ? context.project.writer.move(task, "active", context.signature()) : [],
  );
}

/** Nobody recorded the repository when a task was written by hand. Today's tips that are no newer stand in. */
async function momentWithTips(created: Moment, tips: string[], { observer }: Context): Promise<Moment> {
  const commits = (await observer.repository?.objects.commits(tips)) ?? [];
  const earlier = commits.filter(({ committedAt }) => committedAt <= toSeconds(created));
  return { at: created.at, tips: earlier.map(({ hash }) => hash) };
}
