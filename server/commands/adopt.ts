import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { clipped, errorMessage } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import { isOver } from "@/lib/tasks/acceptance";
import { findTaskFacts } from "@/lib/tasks/task-facts";
import type { Task } from "@/lib/views/tasks/views";
import type { Context } from "@/server/context/context";
import { findBases } from "@/server/evidence/proof/find-base";
import { commitsNamedBy } from "@/server/git/revisions";
import { resolveCommit } from "@/server/git/run";
import { masked } from "@/server/store/secrets";
import { defineCommand } from "./define";
import { claim, dispatch } from "./dispatch";
import { criterionField, revisionField, titleField } from "./fields";
import { fileReport } from "./report";

export const adoptCommands = {
  "task adopt": defineCommand({
    summary: "Make a task of a branch's work. Again, it takes in the branch's new commits",
    example: "holdpoint task adopt fix-login",
    access: "seated",
    writes: true,
    input: z.strictObject({
      branch: revisionField.describe("the branch"),
      base: revisionField.optional().describe("what it is to be merged into; the main branch, if left out"),
      title: titleField.optional().describe("one line; its first commit's, if left out"),
      criterion: z.array(criterionField).max(50).default([]).describe("what must be true"),
    }),
    positional: ["branch"],
    async run({ branch, base, title, criterion }, context): Promise<Task> {
      const { root } = context.project;
      const tip = context.observer.repository && (await resolveCommit(root, branch));
      if (!tip) throw new Refusal("not_found", `Git knows no branch "${branch}".`);
      const bases = await findBases(root, tip, base).catch((error: unknown) => {
        throw new Refusal("not_found", `${errorMessage(error)}.`);
      });
      const [{ commit: fork, name: trunk }] = bases;
      const range = `${fork}..${tip}`;
      const commits =
        (await context.observer.repository?.objects.commits((await commitsNamedBy(root, range)) ?? [])) ?? [];
      if (commits.length === 0)
        throw new Refusal("usage", `${branch} has no commit that ${trunk} lacks. Name an earlier --base.`);

      const messages = await masked(
        commits.toReversed().map(({ message }) => message.trim()),
        root,
      );
      const seconds = Math.min(...commits.flatMap(({ authoredAt, committedAt }) => [authoredAt, committedAt]));
      const message = clipped(messages.join("\n\n"), 100_000) || branch;
      const name =
        findAdopted(branch, context) ??
        (await dispatch(
          {
            ...NO_TERMS,
            criterion,
            to: context.actor.seat,
            title: title ?? (clipped(messages[0]?.split(/[\r\n]/, 1)[0] ?? "", 300) || branch),
            message,
            origin: "branch",
            adopted: { branch, began: { at: new Date(seconds * 1000).toISOString(), tips: [fork] } },
          },
          context,
        ));
      if (context.taskFacts(name).task.stage === "inbox") {
        await claim(await context.held(name), {}, context);
        // What its adopter does next is no part of it.
        context.commit([{ type: "task_left", task: name }]);
      }
      await fileReport(
        { task: name, message: `Adopted ${branch} as it stands.`, commit: [range], proves: [], status: "done" },
        context,
      );
      return context.task(name);
    },
    text: ({ id, title }) => `${id} is "${title}". \`holdpoint check ${shortId(id)}\` gives its verdict.`,
  }),
};

const NO_TERMS = {
  file: [],
  untouched: [],
  check: [],
  after: [],
  priority: "P2" as const,
  noCommit: false,
  noChecks: false,
};

function findAdopted(branch: string, { workspace }: Context): string | undefined {
  const name = workspace.ledger.ofType("task_created").findLast(({ adopted }) => adopted?.branch === branch)?.task;
  const taskFacts = name && findTaskFacts(name, workspace);
  return taskFacts && !isOver(taskFacts) ? name : undefined;
}
