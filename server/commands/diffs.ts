import colors from "picocolors";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { shortHash } from "@/lib/base/words";
import type { GitWork } from "@/lib/evidence/change/work";
import { subjectTask, type TaskFacts } from "@/lib/tasks/task-facts";
import type { TaskCommit } from "@/lib/views/tasks/views";
import { paragraphs, table } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { describeCommit, readPatch } from "@/server/git/diff";
import { masked } from "@/server/store/secrets";
import { defineCommand } from "./define";
import { taskField } from "./fields";

const MAX_PATCH_CHARACTERS = 1_000_000;

export const diffCommands = {
  "task commits": defineCommand({
    summary: "List a task's own commits and the unattributed ones, newest first",
    example: "holdpoint task commits 19",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
    async run({ task }, context): Promise<TaskCommit[]> {
      const taskFacts = subjectTask(context.taskFacts(task));
      const commits = await readTaskCommits(taskFacts, context);
      const described: TaskCommit[] = [];
      for (const owner of ["own", "unattributed"] as const) {
        for (const commit of commits[owner]) {
          described.push(
            await describeCommit(context.project.root, commit, owner, taskFacts.contract?.untouched ?? []),
          );
        }
      }
      return described;
    },
    text: renderCommits,
  }),

  "task diff": defineCommand({
    summary: "Print the patch of a task's own commits",
    example: "holdpoint task diff 19 --path src/observe.ts",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      task: taskField,
      commit: z.string().min(4).optional().describe("only this one of its commits"),
      path: z.string().min(1).optional().describe("only this file"),
    }),
    positional: ["task"],
    async run({ task, commit: wanted, path }, context): Promise<{ patch: string; truncated: boolean }> {
      const taskFacts = subjectTask(context.taskFacts(task));
      const { own, unattributed } = await readTaskCommits(taskFacts, context);
      const commits = wanted
        ? [...own, ...unattributed].filter(({ hash }) => hash.startsWith(wanted))
        : own.toReversed();
      if (wanted && commits.length === 0)
        throw new Refusal("not_found", `${wanted} is not a commit of ${taskFacts.task.id}.`);
      let patch = "";
      for (const commit of commits.filter(({ changes }) => !path || changes.some((change) => change.path === path))) {
        if (patch.length <= MAX_PATCH_CHARACTERS) patch += await readPatch(context.project.root, commit, path);
      }
      // A snapshot holds files that nobody chose to commit.
      if (taskFacts.origin === "session") patch = await masked(patch, context.project.root);
      return { patch: patch.slice(0, MAX_PATCH_CHARACTERS), truncated: patch.length > MAX_PATCH_CHARACTERS };
    },
    text: ({ patch, truncated }) => patch.trimEnd() + (truncated ? "\n[… cut short; ask for one --path …]" : ""),
  }),
};

async function readTaskCommits(
  taskFacts: TaskFacts,
  { observer, workspace }: Context,
): Promise<Pick<GitWork, "own" | "unattributed">> {
  const work = await observer.work(taskFacts, workspace);
  if (work.kind === "unreadable") throw new Refusal("failed", work.why);
  return work.git ?? { own: [], unattributed: [] };
}

function renderCommits(commits: TaskCommit[]): string {
  if (commits.length === 0) return "No commits.";
  return paragraphs(
    ...commits.map(({ hash, subject, owner, files }) => {
      const rows = files.map(({ path, added, removed, forbidden }) => [
        `  ${path}`,
        added === null ? "binary" : `+${added} -${removed}`,
        forbidden ? colors.red("do not touch") : "",
      ]);
      return `${colors.bold(shortHash(hash))} ${subject}${owner === "own" ? "" : colors.yellow(" (unattributed)")}\n${table(rows)}`;
    }),
  );
}
