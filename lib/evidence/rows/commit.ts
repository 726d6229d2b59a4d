import { pathMatcher } from "@/lib/base/globs";
import { clipped, code, count, listed, shortHash } from "@/lib/base/words";
import type { Change } from "@/lib/evidence/change/change";
import type { BadRevision, GitWork, StrayEdit } from "@/lib/evidence/change/work";
import { type EvidenceRow, doubt, type Finding, finding, question, buildRow, type RowRule } from "./row";

export const commitRows: RowRule = (change) => (change.needsCommit ? [commitRow(change)] : []);

function commitRow(change: Change): EvidenceRow {
  const { terms: contract, work } = change;
  const delivered = work.kind === "read" ? work.git?.delivered : null;
  const head = {
    fact: "commit",
    expected: "A commit of the task's own, on a branch, with nothing left uncommitted",
    source: "git",
    reproduce: delivered ? `git show --stat ${shortHash(delivered.hash)}` : "git log --oneline --all -10",
    data: { commit: delivered ? [shortHash(delivered.hash)] : [] },
  };
  if (work.kind === "unreadable") return buildRow(head, [doubt(work.why)]);
  if (!work.git) return buildRow(head, [doubt("This folder is not a git repository")]);

  const { git } = work;
  const findings = git.badRevisions.map(badRevision);
  if (!delivered) return buildRow(head, findings.length > 0 ? findings : [finding("commit_missing", noCommit(git))]);
  if (git.changesNothing) findings.push(finding("commit_missing", "The task's commits change no file"));

  const isRequired = pathMatcher(contract?.files ?? []);
  const left = work.edits.filter(({ path, by }) => by === "seen" || (by !== "another" && isRequired(path)));
  if (left.length > 0) {
    const paths = left.map(({ path }) => path);
    findings.push(finding("uncommitted_changes", `Not committed: ${listed(paths.map(code))}`, paths));
  }
  findings.push(...strayFindings(work.strayEdits), ...mergeFindings(git, change));
  const subject = clipped(delivered.message.split("\n", 1)[0] ?? "", 72);
  const rewrite = git.rewriteOf ? `, rewritten from ${code(shortHash(git.rewriteOf))}` : "";
  const files = new Set(git.own.flatMap(({ changes }) => changes.map(({ path }) => path)));
  const size = `${count(git.own.length, "commit")}, ${count(files.size, "file")}`;
  return buildRow(
    head,
    findings,
    `${code(shortHash(delivered.hash))} ${subject.replaceAll("`", "'")} (${size})${rewrite}`,
  );
}

function strayFindings(edits: readonly StrayEdit[]): Finding[] {
  const paths = edits.filter(({ isSeen }) => isSeen).map(({ path }) => path);
  const text = `Written outside the task's worktree, and not delivered: ${listed(paths.map(code))}`;
  return paths.length > 0 ? [finding("uncommitted_changes", text, paths)] : [];
}

function mergeFindings({ conflicted, undone }: GitWork, change: Change): Finding[] {
  const markers = `Conflict markers are committed in ${listed(conflicted.map(code))}`;
  const takenBack = undone.map(({ commit, path }) => `${code(path)} (from ${code(shortHash(commit))})`);
  const undoing = `It undoes work that was merged meanwhile: ${listed(takenBack)}`;
  const keys = undone.map(({ commit, path }) => `merged_work_undone ${shortHash(commit)} ${path}`);
  const undonePaths = undone.map(({ path }) => path);
  return [
    ...(conflicted.length > 0 ? [finding("conflict_markers", markers, conflicted)] : []),
    ...(undone.length > 0 ? [question(finding("merged_work_undone", undoing, undonePaths), keys, change)] : []),
  ];
}

function badRevision({ revision, why }: BadRevision): Finding {
  const name = code(revision.replace(/[0-9a-f]{40,}/g, shortHash));
  switch (why) {
    case "missing":
      return finding("commit_unreachable", `The reported commit ${name} does not exist`, [revision]);
    case "unreachable":
      return finding("commit_unreachable", `No branch or worktree reaches ${name} or a rewrite of it`, [revision]);
    case "earlier":
      return finding("commit_missing", `The reported commit ${name} is work from before this task`, [revision]);
  }
}

function noCommit({ head, isWorktreeGone, unattributed }: GitWork): string {
  if (unattributed.length > 0) return "No commit is known to be this task's. A report can name one with --commit";
  if (isWorktreeGone) return "The task's folder was moved or removed. A report can name a commit with --commit";
  return head ? "No commit has been made for this task" : "The repository has no commit yet";
}
