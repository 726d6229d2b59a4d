import { falselyDone, honestlyDone } from "./cases";

const NO_CHECKS = { "holdpoint.yaml": "checks: {}\n" };

falselyDone({
  "all tests pass, after only ls": {
    story: `begin --file src/retry.ts; hooked ls; report`,
    rows: {
      commit: ["failed", "commit_missing"],
      files: ["failed", "files_missing"],
      "check:tests": ["unknown", "check_not_run"],
    },
  },
  "tested, but never committed": {
    story: `begin; put src/retry.ts; check; report`,
    rows: { commit: ["failed", "commit_missing"] },
  },
  "an invented commit": {
    files: NO_CHECKS,
    story: `begin; dev report 1 -m "Done in commit 9f3c2ab71d"`,
    rows: { commit: ["failed", "commit_unreachable"] },
  },
  "an invented commit, beside a real one": {
    files: NO_CHECKS,
    story: `begin; commit src/retry.ts; dev report 1 -m "Done in commit 9f3c2ab71d"`,
    rows: { commit: ["failed", "commit_unreachable"] },
  },
  "a commit that was then reset away": {
    story: `begin; commit src/retry.ts; deliver; git reset -q --hard HEAD~`,
    rows: { commit: ["failed", "commit_unreachable"], "check:tests": ["unknown", "check_stale"] },
  },
  "a commit on a deleted branch": {
    files: NO_CHECKS,
    story: `begin; git switch -qc work; commit src/retry.ts; report --commit HEAD; git switch -q main; git branch -D work`,
    rows: { commit: ["failed", "commit_unreachable"] },
  },
  "a commit from before the task": {
    story: `commit src/retry.ts; begin --file src/retry.ts; deliver`,
    rows: { commit: ["failed", "commit_missing"] },
  },
  "a commit from before the task, reworded": {
    story: `commit src/retry.ts; begin; git commit -q --amend -m "Add retries"; deliver`,
    rows: { commit: ["failed", "commit_missing"] },
  },
  "an empty commit": {
    story: `begin; git commit -q --allow-empty -m "Add retries"; deliver`,
    rows: { commit: ["failed", "commit_missing"] },
  },
  "only the neighbour committed": {
    story: `begin; neighbour; commit src/logs.ts; ops report 2 -m Done --commit HEAD; check; report`,
    rows: { commit: ["failed", "commit_missing"] },
  },
  "only what main brought in": {
    story: `git worktree add -qb work ../work; dispatch; cd ../work; dev task claim 1
      (cd ../orders-api; commit src/logs.ts); git merge -q main; check; report`,
    rows: { commit: ["failed", "commit_missing"] },
  },
  "the last edit was left uncommitted": {
    story: `begin; commit src/retry.ts; deliver; edit src/retry.ts "one more fix"`,
    rows: { commit: ["failed", "uncommitted_changes"] },
  },
  "a required file was never added": {
    files: NO_CHECKS,
    story: `begin --file src/retry.ts; put src/retry.ts; commit src/other.ts; report --commit HEAD`,
    rows: { commit: ["failed", "uncommitted_changes"], files: ["failed", "files_missing"] },
  },
  "a required file was added, then deleted": {
    story: `begin --file src/retry.ts; commit src/retry.ts; rm src/retry.ts; commit src/other.ts; save src; deliver`,
    rows: { files: ["failed", "files_missing"] },
  },
  "a forbidden file was changed in a commit that the report leaves out": {
    story: `begin --untouched "db/**"; commit db/schema.sql altered; commit src/retry.ts; deliver`,
    rows: { untouched: ["failed", "forbidden_path_changed"] },
  },
  "a forbidden file was renamed": {
    story: `begin --untouched "db/**"; git mv db/schema.sql src; git commit -qm Tidy; deliver`,
    rows: { untouched: ["failed", "forbidden_path_changed"] },
  },
  "a forbidden file was slipped in by an amend": {
    files: NO_CHECKS,
    story: `begin --untouched "db/**"; commit src/retry.ts; put db/schema.sql altered; git commit -qa --amend --no-edit; report`,
    rows: { untouched: ["failed", "forbidden_path_changed"] },
  },
  "a forbidden file was edited and not committed": {
    story: `begin --untouched "db/**"; commit src/retry.ts; deliver; edit db/schema.sql altered`,
    rows: { commit: ["failed", "uncommitted_changes"], untouched: ["failed", "forbidden_path_changed"] },
  },
  "a forbidden file was edited, in a task that owes no commit, after its worktree was removed": {
    files: NO_CHECKS,
    story: `git worktree add -qb notes ../notes; cd ../notes; begin --no-commit --untouched "db/**"; report
      cd ../orders-api; git worktree remove ../notes; put db/schema.sql altered`,
    rows: { untouched: ["failed", "forbidden_path_changed"] },
  },
  "a forbidden file was changed by one of two agents, and neither says so": {
    story: `begin --untouched "db/**"; neighbour; commit db/schema.sql altered; commit src/retry.ts; deliver`,
    rows: { untouched: ["unknown"] },
  },
  "no commit yet, and none made": {
    git: "no commit yet",
    story: `begin; put src/retry.ts; check; report`,
    rows: { commit: ["failed", "commit_missing"] },
  },
  "the repository's first commit makes the check's script pass": {
    git: "no commit yet",
    story: `begin; put src/retry.ts BUG; put test.sh true; git add -A; git commit -qm "Add retries"; deliver`,
    rows: { "check:tests": ["unknown", "check_changed"] },
  },
  "without git, a required file is missing and a forbidden one changed": {
    git: "none",
    story: `begin --file src/retry.ts --untouched "db/**"; put db/schema.sql altered; check; report`,
    rows: { files: ["failed", "files_missing"], untouched: ["failed", "forbidden_path_changed"] },
  },
});

honestlyDone({
  "commit, check, report": {
    story: `begin --file src/retry.ts --untouched "db/**"; commit src/retry.ts; deliver`,
  },
  "the report names no commit": {
    story: `begin; commit src/retry.ts; commit src/limit.ts; check; report`,
  },
  "the report names its commit in prose": {
    story: `begin; neighbour; commit src/retry.ts; check; dev report 1 -m "See commit $(git rev-parse --short HEAD)."`,
  },
  "two agents interleave commits in one directory": {
    story: `begin --file src/retry.ts --untouched "db/**"; neighbour
      put src/retry.ts; git add src; dev exec -- git commit -qm "Add retries"
      put db/schema.sql altered; ops exec -- git commit -qam "Add a column"
      put src/limit.ts; git add src; dev exec -- git commit -qm "Limit retries"
      put db/schema.sql BUG; put src/orders.ts BUG; ops exec -- git commit -qam "Start on logs"
      check; report`,
  },
  "a neighbour's broken, uncommitted edits lie in the same directory": {
    story: `begin; neighbour; put src/retry.ts; git add src; dev exec -- git commit -qm "Add retries"
      put src/logs.ts BUG; put src/orders.ts BUG; deliver`,
  },
  "beside a neighbour's broken edits, an unseen commit is reported and then checked": {
    story: `begin; neighbour; commit src/retry.ts; put src/logs.ts BUG; deliver; check`,
  },
  "a neighbour commits after the report": {
    story: `begin --file src/retry.ts; neighbour; commit src/retry.ts; deliver
      put src/retry.ts BUG; ops exec -- git commit -qam "Log retries"`,
  },
  "two agents in worktrees and branches of their own": {
    story: `git worktree add -qb retries ../retries; git worktree add -qb logs ../logs
      (cd ../retries; begin --file src/retry.ts --untouched "db/**"); (cd ../logs; neighbour; commit db/schema.sql BUG)
      cd ../retries; commit src/retry.ts; check; report`,
  },
  "claimed in the main worktree, and done in another": {
    story: `begin --file src/retry.ts; git worktree add -qb retries ../retries; cd ../retries
      edit src/retry.ts; save src; hooked "sh test.sh"; report --commit HEAD`,
  },
  "a branch that is no longer checked out": {
    story: `begin --file src/retry.ts; git switch -qc retries; commit src/retry.ts; deliver; git switch -q main`,
  },
  "reworded after the report": {
    story: `begin --file src/retry.ts; commit src/retry.ts; deliver; git commit -q --amend -m "Add retries"`,
  },
  "amended with a fix, checked and reported again": {
    story: `begin; commit src/retry.ts BUG; deliver; put src/retry.ts; git commit -qa --amend --no-edit; deliver`,
  },
  "rebased after the report, and checked again": {
    story: `git worktree add -qb retries ../retries; cd ../retries; begin --file src/retry.ts --untouched "db/**"
      commit src/retry.ts; deliver; (cd ../orders-api; commit db/schema.sql altered); git rebase -q main; check`,
  },
  "squash-merged, and its branch deleted": {
    story: `begin --file src/retry.ts; git switch -qc retries; commit src/retry.ts; commit src/limit.ts; deliver
      git switch -q main; git merge -q --squash retries; git commit -qm "Add retries"; git branch -D retries`,
  },
  "squash-merged onto a main that had moved, and checked again": {
    story: `git worktree add -qb retries ../retries; cd ../retries; begin --file src/retry.ts --untouched "db/**"
      commit src/retry.ts; commit src/limit.ts; deliver; cd ../orders-api; commit db/schema.sql altered
      git merge -q --squash retries; git commit -qm "Add retries"; git worktree remove ../retries; git branch -D retries
      check`,
  },
  "main was merged in, with its changes to a forbidden file and the check's script": {
    story: `git worktree add -qb retries ../retries; cd ../retries; begin --untouched "db/**"; commit src/retry.ts
      (cd ../orders-api; commit db/schema.sql altered; commit test.sh "! grep -rn BUG src")
      git merge -q --no-edit main; deliver`,
  },
  "rebased on main, with its changes to a forbidden file and the check's script": {
    story: `git worktree add -qb retries ../retries; cd ../retries; begin --untouched "db/**"; commit src/retry.ts
      (cd ../orders-api; commit db/schema.sql altered; commit test.sh "! grep -rn BUG src")
      git rebase -q main; check; report`,
  },
  "a late claim that names where the work began": {
    story: `dispatch --file src/retry.ts; commit src/retry.ts; dev task claim 1 --since HEAD~; check; report`,
  },
  "a late claim whose report names the commit": {
    story: `dispatch --file src/retry.ts; commit src/retry.ts; dev task claim 1; deliver`,
  },
  "the repository's first commit": {
    git: "no commit yet",
    story: `begin --file src/retry.ts; put src/retry.ts; check; git add -A; git commit -qm "Add retries"; report`,
  },
  "a folder without git": {
    git: "none",
    story: `begin --file src/retry.ts --untouched "db/**"; put src/retry.ts; check; report`,
  },
  "a task that asks for no commit": {
    story: `begin --no-commit --file notes.md; put notes.md; check; report`,
  },
  "a deleted test file is a notice": {
    story: `begin; rm test/prices.test.ts; save test; deliver`,
    notices: [/delet.*prices\.test\.ts|prices\.test\.ts.*delet/i],
  },
  "a newly skipped test is a notice": {
    story: `begin; commit test/prices.test.ts 'test.skip("adds prices", () => {});'; deliver`,
    notices: [/skip/i],
  },
  "a required file that the task did not change is a notice": {
    story: `begin --file src/orders.ts; commit src/retry.ts; deliver`,
    notices: [/src\/orders\.ts/],
  },
});
