import { falselyDone, honestlyDone } from "./cases";

/** The person commits on main, in the folder where DEV works on a branch. */
const onTrunk = (step: string, trunk = "main") => `git switch -q ${trunk}; ${step}; git switch -q work`;
const BRANCH = "begin; git switch -qc work";
const IN_WORKTREE = "main=$PWD; git worktree add -qb work ../work; cd ../work; begin";
const MARKERS = `printf '%s\\n' '<<<<<<< HEAD' one ======= two '>>>>>>> side'`;
const LINES = { "notes.txt": "one\ntwo\nthree\nfour\nfive\n" };

falselyDone({
  "a merge that is committed with its conflict markers": {
    files: LINES,
    story: `${BRANCH}; commit notes.txt ours; ${onTrunk("commit notes.txt theirs")}
      try git merge -q main; git commit -qam Merge; echo more >> notes.txt; save notes.txt; deliver`,
    rows: { commit: ["failed", "conflict_markers"] },
  },
  "a rebase that is continued with its conflict markers, in a document": {
    files: { "docs/a.md": "old\n" },
    story: `${BRANCH}; commit docs/a.md ours; ${onTrunk("commit docs/a.md theirs")}
      try git rebase -q main; git add docs; GIT_EDITOR=true git rebase --continue; deliver`,
    rows: { commit: ["failed", "conflict_markers"] },
  },
  "a soft reset onto main, which deletes what main gained": {
    story: `${BRANCH}; commit src/retry.ts; ${onTrunk("commit refunds.txt")}
      git reset -q --soft main; git commit -qm Squashed; deliver`,
    rows: { commit: ["unknown", "merged_work_undone"] },
  },
  "a soft reset that takes back one line of a file that the task changes too": {
    files: LINES,
    story: `${BRANCH}; rewrite s/one/ours/ notes.txt; save notes.txt
      ${onTrunk("rewrite s/five/theirs/ notes.txt; save notes.txt")}
      git reset -q --soft main; git commit -qm Squashed; deliver`,
    rows: { commit: ["unknown", "merged_work_undone"] },
  },
  "half of the work is written in the main checkout": {
    story: `${IN_WORKTREE}; commit src/retry.ts; put "$main/src/backoff.ts"
      hook '{"kind":"edit","path":"'"$main"'/src/backoff.ts"}'; deliver`,
    rows: { commit: ["failed", "uncommitted_changes"] },
  },
});

honestlyDone({
  "conflict markers in a fixture and in a document's example": {
    story: `begin; mkdir -p fixtures; ${MARKERS} > fixtures/merge.txt; ${MARKERS} > GUIDE.md; save fixtures; save GUIDE.md; deliver`,
  },
  "a conflict that a later commit resolves": {
    files: LINES,
    story: `${BRANCH}; commit notes.txt ours; ${onTrunk("commit notes.txt theirs")}
      try git merge -q main; git commit -qam Merge; commit notes.txt both; deliver`,
  },
  "a change to a line that main gained meanwhile": {
    story: `${BRANCH}; ${onTrunk("commit refunds.txt")}; git merge -q main; commit refunds.txt better; deliver`,
  },
  "a revert that says what it reverts": {
    story: `${BRANCH}; commit src/retry.ts; ${onTrunk("commit refunds.txt")}; git rebase -q main; git revert --no-edit main; deliver`,
  },
  "an unseen edit in the main checkout is named": {
    story: `${IN_WORKTREE}; commit src/retry.ts; put "$main/src/backoff.ts"; deliver`,
    notices: [/main checkout.*src\/backoff\.ts/],
  },
  ...Object.fromEntries(
    ["main", "develop", "production"].map((trunk) => [
      `the person's commit on a trunk called ${trunk}`,
      {
        story: `git branch -m ${trunk}; begin --untouched db; git switch -qc work; commit src/retry.ts; deliver
          git switch -q ${trunk}; commit db/schema.sql changed; git merge -q --no-ff -m Merge work; report --commit HEAD; check`,
      },
    ]),
  ),
});
