import { pathMatcher } from "@/lib/base/globs";
import { Refusal } from "@/lib/base/refusal";
import { shortHash } from "@/lib/base/words";
import { type Diff, isUnchanged } from "@/lib/evidence/change/diff";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import type { ProofFinding } from "@/lib/evidence/change/proof";
import type { Commit, Work } from "@/lib/evidence/change/work";
import { listConcerns, placeOf } from "@/lib/evidence/finding-titles";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { TaskDiff } from "@/lib/views/tasks/views";
import type { Repository } from "@/server/git/repository";
import { readDiff } from "@/server/git/tree-diff";
import { maskedLines } from "@/server/store/secrets";
import { storeFor } from "./session-work";

/** Commits, where the diff is not to run from the task's base to its delivery. `from` may be `HASH^`. */
export interface DiffSpan {
  from?: string;
  to?: string;
  /** Their lines are shown, changed or not. */
  findings?: readonly ProofFinding[];
}

/** What a task changed. Files that only others changed meanwhile are left out. */
export async function readTaskDiff(
  taskFacts: TaskFacts,
  work: Work,
  span: DiffSpan,
  { root, objects }: Repository,
): Promise<TaskDiff> {
  if (work.kind === "unreadable") throw new Refusal("failed", work.why);
  const { git, worktree } = work;
  const store = storeFor(taskFacts, root, worktree);
  const named = async (hash?: string): Promise<Commit | null> => {
    const [commit] = hash ? await objects.commits([hash.replace("^", "")]).catch(() => []) : [];
    if (hash && !commit) throw new Refusal("not_found", `The commit ${shortHash(hash)} is gone.`);
    return commit ?? null;
  };
  const [since, to] = [await named(span.from), (await named(span.to)) ?? git?.delivered ?? null];

  const edits = to && taskFacts.origin !== "session" ? [] : work.edits;
  const paths = (commits: (Commit | null)[]): string[] =>
    commits.flatMap((commit) => commit?.changes ?? []).map(({ path }) => path);
  const editedBy = (...kinds: string[]): string[] =>
    edits.filter(({ by }) => kinds.includes(by)).map(({ path }) => path);
  const own = new Set([...paths(git?.own ?? []), ...editedBy("seen", "alone")]);
  const unattributed = new Set([
    ...paths(git?.unattributed ?? []).filter((path) => !own.has(path)),
    ...editedBy("unknown"),
  ]);
  const wanted = new Set([...own, ...unattributed, ...paths([since, to])]);
  const marked = listConcerns(span.findings ?? []).flatMap((concern) => placeOf(concern) ?? []);
  if (wanted.size === 0) return { files: [], omitted: 0, to: to?.hash ?? null, unattributed: [], forbidden: [] };

  let from = git?.own.length ? git.base : (git?.unattributed.at(-1)?.parents[0] ?? git?.head);
  if (since) from = span.from?.endsWith("^") ? since.parents[0] : since.hash;
  else if (taskFacts.origin === "session") from = to?.parents[0];
  const diff = await readDiff(
    store,
    [from ?? (await store.git(["mktree"])).trim(), to?.hash ?? (await store.snapshot(worktree))],
    (path) => wanted.has(path) && !isBookkeeping(path),
    marked,
  );
  // Snapshots and working files hold what nobody chose to commit.
  if (!to || taskFacts.origin === "session") await maskHunks(diff, root);
  const isForbidden = pathMatcher(taskFacts.contract?.untouched ?? []);
  const where = (applies: (path: string) => boolean): string[] =>
    diff.files
      .filter((file) => !isUnchanged(file) && (applies(file.path) || applies(file.before?.path ?? file.path)))
      .map(({ path }) => path);
  return {
    ...diff,
    to: to?.hash ?? null,
    unattributed: where((path) => unattributed.has(path)),
    forbidden: where(isForbidden),
  };
}

export async function maskHunks({ files }: Diff, root: string): Promise<void> {
  for (const file of files) {
    const lines = file.hunks.split("\n");
    const signs = lines.map((line) => /^(@@.*?@@|.?)/s.exec(line)?.[0] ?? "");
    const texts = await maskedLines(
      lines.map((line, at) => line.slice(signs[at]?.length)),
      root,
    );
    file.hunks = texts.map((text, at) => `${signs[at]}${text}`).join("\n");
  }
}
