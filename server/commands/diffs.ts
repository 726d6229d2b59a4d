import colors from "picocolors";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { shortHash } from "@/lib/base/words";
import type { GitWork } from "@/lib/evidence/change/work";
import { subjectTask, type TaskFacts } from "@/lib/tasks/task-facts";
import type { TaskCommit, TaskDiff } from "@/lib/views/tasks/views";
import { paragraphs, table } from "@/server/commands/text/layout";
import type { Context } from "@/server/context/context";
import { storeFor } from "@/server/evidence/session-work";
import { readTaskDiff } from "@/server/evidence/task-diff";
import { describeCommit, readPatch } from "@/server/git/diff";
import { masked, maskedLines } from "@/server/store/secrets";
import { defineCommand } from "./define";
import { taskField } from "./fields";

const MAX_PATCH_CHARACTERS = 1_000_000;
const MAX_BLOB_BYTES = 5_000_000;

const hashField = z.string().regex(/^[0-9a-f]{40,64}$/);

export const diffCommands = {
  "task commits": defineCommand({
    summary: "List a task's own commits and the unattributed ones, newest first",
    details: [
      'A commit made after the task is its own if a report names it (with --commit, or after the word "commit"), ' +
        "if its message holds the task's id, if its author was seen making it, or if it was made on the task's " +
        "branch in the author's worktree while no other task was worked there. What was merged or pulled in does " +
        "not count. The newest 2,000 commits are looked at.",
      "The delivered commit is the one that the latest done report names, else the newest of its own. It is " +
        "followed through an amend, rebase or squash that keeps its tree or patch.",
    ],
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

  "task change": defineCommand({
    summary: "Read a task's work as one diff, for the review screen",
    example: "",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({
      task: taskField,
      from: z
        .string()
        .regex(/^[0-9a-f]{40,64}\^?$/)
        .optional(),
      to: hashField.optional(),
    }),
    async run({ task, ...span }, context): Promise<TaskDiff> {
      const { observer, workspace } = context;
      const taskFacts = subjectTask(context.taskFacts(task));
      if (!observer.repository)
        throw new Refusal("not_found", "This project is not in a git repository, so it has no diff.");
      const { findings } = await observer.evidence(taskFacts, workspace);
      const work = await observer.work(taskFacts, workspace);
      const isOneCommit = span.from?.endsWith("^");
      return readTaskDiff(taskFacts, work, isOneCommit ? span : { ...span, findings }, observer.repository);
    },
    text: () => "",
  }),

  "task blob": defineCommand({
    summary: "Read one side of a file in a task's diff, in Base64",
    example: "",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({ task: taskField, hash: hashField }),
    async run({ task, hash }, context): Promise<{ base64: string }> {
      const { root } = context.project;
      const store = storeFor(subjectTask(context.taskFacts(task)), root, root);
      const size = (await store.sizes([hash])).get(hash) ?? 0;
      if (size > MAX_BLOB_BYTES) throw new Refusal("usage", "A file over 5 MB is not shown.");
      const bytes = (await store.blobs([hash])).get(hash);
      if (!bytes) throw new Refusal("not_found", "That version of the file is gone.");
      if (bytes.includes(0)) return { base64: bytes.toString("base64") };
      const lines = await maskedLines(bytes.toString().split("\n"), root);
      return { base64: Buffer.from(lines.join("\n")).toString("base64") };
    },
    text: () => "",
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
