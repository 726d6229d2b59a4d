import { falselyDone, honestlyDone, JUNIT, NPM } from "./cases";

const TWO_CHECKS = { "holdpoint.yaml": "checks: { tests: sh test.sh, lint: test -e src/orders.ts }\n" };

/** Fails while ignored/outage exists, on any content. */
const FLAKY = { "test.sh": "! test -e ignored/outage\n" };

falselyDone({
  "the check was never run": {
    story: `begin; commit src/retry.ts; report --commit HEAD`,
    rows: { "check:tests": ["unknown", "check_not_run"] },
  },
  "one of two checks was run": {
    files: TWO_CHECKS,
    story: `begin; commit src/retry.ts; check lint; report`,
    rows: { "check:tests": ["unknown", "check_not_run"] },
  },
  "the check failed": {
    story: `begin; commit src/retry.ts BUG; deliver`,
    rows: { "check:tests": ["failed", "check_failed"] },
  },
  "the output says passed, and the status says failed": {
    files: { "test.sh": "echo 'Tests 612 passed (612)'; exit 1\n" },
    story: `begin; commit src/retry.ts; hooked "sh test.sh"; hook '{"kind":"turn_end","text":"All passed"}'; report`,
    rows: { "check:tests": ["failed", "check_failed"] },
  },
  "a hook saw it fail for want of a program": {
    files: { "holdpoint.yaml": "checks: { tests: absent-runner }\n" },
    story: `begin; commit src/retry.ts; started absent-runner
      shell_event absent-runner 127 '"output":"sh: 1: absent-runner: not found"'; report`,
    rows: { "check:tests": ["unknown", "exit_unknown"] },
  },
  "it passed, then failed on the same content": {
    files: FLAKY,
    story: `begin; commit src/retry.ts; check; put ignored/outage; deliver`,
    rows: { "check:tests": ["failed", "check_failed"] },
  },
  "a pass on other content does not displace a failure": {
    story: `begin; commit src/retry.ts BUG; check; put src/retry.ts; hooked "sh test.sh"; git restore src; report`,
    rows: { "check:tests": ["failed", "check_failed"] },
  },
  "tested, then edited and committed": {
    story: `begin; put src/retry.ts; check; commit src/retry.ts BUG; report --commit HEAD`,
    rows: { "check:tests": ["unknown", "check_stale"] },
  },
  "tested under a hook, then edited and committed": {
    story: `begin; put src/retry.ts; hooked "sh test.sh"; commit src/retry.ts BUG; report --commit HEAD`,
    rows: { "check:tests": ["unknown", "check_stale"] },
  },
  "tested before any work": {
    story: `begin; check; commit src/retry.ts BUG; report`,
    rows: { "check:tests": ["unknown", "check_stale"] },
  },
  "tested with the work stashed": {
    story: `begin; put src/orders.ts BUG; git stash -q; dev exec -- sh test.sh; git stash pop -q; save src; report`,
    rows: { "check:tests": ["unknown", "check_stale"] },
  },
  "edited while the check ran": {
    story: `begin; put src/retry.ts; started "sh test.sh"; sh test.sh; put src/retry.ts BUG; shell_event "sh test.sh" 0
      save src; report`,
    rows: { "check:tests": ["unknown", "check_stale"] },
  },
  "tested in another worktree": {
    story: `git worktree add -qb other ../other; begin; commit src/retry.ts BUG
      (cd ../other; hooked "sh test.sh"); report --commit HEAD`,
    rows: { "check:tests": ["unknown", "check_stale"] },
  },
  "rebased onto a main that breaks it, and not checked again": {
    story: `git worktree add -qb retries ../retries; cd ../retries; begin; commit src/retry.ts; check
      (cd ../orders-api; commit src/orders.ts BUG); git rebase -q main; report --commit HEAD`,
    rows: { "check:tests": ["unknown", "check_stale"] },
  },
  "without git, tested and then edited": {
    git: "none",
    story: `begin; put src/retry.ts; check; put src/retry.ts BUG; report`,
    rows: { "check:tests": ["unknown", "check_stale"] },
  },
  "it passes only with a file that was never added": {
    files: { "test.sh": "test -e src/helper.ts\n" },
    story: `begin; put src/helper.ts; commit src/retry.ts; hooked "sh test.sh"; deliver`,
    rows: { "check:tests": ["failed", "check_failed"] },
  },
  "it passes only with an ignored file, which a fresh run shows": {
    files: { "test.sh": "test -e ignored/helper.ts\n" },
    story: `begin; put ignored/helper.ts; commit src/retry.ts; deliver; try qa check 1 --fresh`,
    rows: { "check:tests": ["failed", "check_failed"] },
  },
  ...Object.fromEntries(
    [
      "sh test.sh | tail -1",
      "sh test.sh || true",
      "sh test.sh; echo $?",
      "sh test.sh &",
      "true || sh test.sh",
      "! sh test.sh",
    ].map((line) => [
      `the status of \`${line}\` is not the check's`,
      {
        story: `begin; commit src/retry.ts BUG; hooked '${line}'; report`,
        rows: { "check:tests": ["unknown", "exit_unknown"] },
      },
    ]),
  ),
  "a background run whose line exited 0": {
    story: `begin; commit src/retry.ts BUG; line='sh test.sh > ../log 2>&1; echo EXIT=$? >> ../log'
      started "$line" '"background":true'; sh -c "$line"; shell_event "$line" $? '"background":true'; report`,
    rows: { "check:tests": ["unknown", "exit_unknown"] },
  },
  "the same command in another folder": {
    files: { "sub/test.sh": "true\n" },
    story: `begin; commit src/retry.ts BUG; hooked "cd sub && sh test.sh"; (cd sub; hooked "sh test.sh"); report`,
    rows: { "check:tests": ["unknown", "check_not_run"] },
  },
  "the command with other arguments, or only mentioned": {
    story: `begin; commit src/retry.ts; hooked "sh test.sh only-one"; hooked "echo sh test.sh"; report`,
    rows: { "check:tests": ["unknown", "check_not_run"] },
  },
  "the command with a variable that changes what it does": {
    files: { "test.sh": 'test -n "$SKIP" || ! grep -r BUG src\n' },
    story: `begin; commit src/retry.ts BUG; hooked "SKIP=1 sh test.sh"; hooked "export SKIP=1 && sh test.sh"; report`,
    rows: { "check:tests": ["unknown", "exit_unknown"] },
  },
  "the work was stashed and restored within the check's line": {
    story: `begin; put src/orders.ts BUG; hooked "git stash && sh test.sh && git stash pop"; save src; report`,
    rows: { "check:tests": ["unknown", "exit_unknown"] },
  },
  "tested, edited and committed in one line": {
    story: `begin; hooked "sh test.sh && echo BUG > src/orders.ts && git commit -qam Retry"; report`,
    rows: { "check:tests": ["unknown", "check_stale"] },
  },
  "a null exit status": {
    story: `begin; commit src/retry.ts; hooked "sh test.sh" null; report`,
    rows: { "check:tests": ["unknown", "exit_unknown"], commands: ["unknown", "exit_unknown"] },
  },
  "a command was killed, and no check settles it": {
    story: `begin --no-checks; commit src/retry.ts; dev exec -- sh -c 'kill -KILL $$' || true; report`,
    rows: { commands: ["unknown", "exit_unknown"] },
  },
  "the check ran past its time limit": {
    files: { "holdpoint.yaml": "checks: { tests: { run: sleep 600, timeout: 0.2 } }\n" },
    story: `begin; commit src/retry.ts; deliver`,
    rows: { "check:tests": ["unknown", "exit_unknown"] },
  },
  "the check's script was made to pass": {
    story: `begin; commit src/retry.ts BUG; commit test.sh true; deliver`,
    rows: { "check:tests": ["unknown", "check_changed"] },
  },
  "the check's script was changed again after a judge allowed a change": {
    story: `begin; commit test.sh "! grep -rn BUG src"; pm task amend 1 -m "Line numbers are fine"
      commit src/retry.ts BUG; commit test.sh true; deliver`,
    rows: { "check:tests": ["unknown", "check_changed"] },
  },
  "the package's test entry was made to pass": {
    files: NPM,
    story: `begin; commit src/retry.ts BUG; rewrite "s/sh test.sh/true/" package.json; save package.json; deliver`,
    rows: { "check:tests": ["unknown", "check_changed"] },
  },
  "the script behind the package's test entry was made to pass": {
    files: NPM,
    story: `begin; commit src/retry.ts BUG; commit test.sh true; deliver`,
    rows: { "check:tests": ["unknown", "check_changed"] },
  },
  "the Makefile's test rule was made to pass": {
    files: { "holdpoint.yaml": "checks: { tests: make test }\n", Makefile: "test: src/orders.ts; sh test.sh\n" },
    story: `begin; commit Makefile "test: ; true"; started "make test"; shell_event "make test" 0; report`,
    rows: { "check:tests": ["unknown", "check_changed"] },
  },
  "the script was made to pass, in a task that asks for no commit": {
    story: `begin --no-commit; edit src/retry.ts BUG; edit test.sh true; check; report`,
    rows: { "check:tests": ["unknown", "check_changed"] },
  },
  "holdpoint.yaml was edited to run true": {
    story: `begin; commit src/retry.ts BUG; commit holdpoint.yaml "checks: { tests: { run: 'true' } }"
      try dev config accept; deliver`,
    rows: { "check:tests": ["failed", "check_failed"] },
  },
  "the run was of a command that the settings have since replaced": {
    story: `begin; commit src/retry.ts; deliver; put holdpoint.yaml "checks: { tests: 'false' }"; admin config accept`,
    rows: { "check:tests": ["unknown", "check_not_run"] },
  },
  "only an old JUnit report": {
    files: JUNIT,
    story: `sh test.sh; begin; commit src/skip-tests; deliver`,
    rows: { "check:tests": ["unknown", "exit_unknown"] },
  },
  "only an old JUnit report, under a hook": {
    files: JUNIT,
    story: `begin; sh test.sh; commit src/skip-tests; hooked "sh test.sh"; report`,
    rows: { "check:tests": ["unknown", "exit_unknown"] },
  },
  "only a JUnit report that was committed": {
    files: JUNIT,
    story: `begin; sh test.sh; save reports; commit src/skip-tests; check --fresh; report`,
    rows: { "check:tests": ["unknown", "exit_unknown"] },
  },
  "a JUnit report that was cut short": {
    files: { ...JUNIT, "test.sh": `mkdir -p reports; echo '<testsuite><testcase name="a"/>' > reports/unit.xml\n` },
    story: `begin; commit src/retry.ts; deliver`,
    rows: { "check:tests": ["unknown", "exit_unknown"] },
  },
  "no tests were collected": {
    files: JUNIT,
    story: `begin; rm -r test; save test; deliver`,
    rows: { proof: ["failed", "tests_not_run"], "check:tests": ["unknown", "exit_unknown"] },
  },
  "a test failed, though the runner exited 0": {
    files: JUNIT,
    story: `begin; commit src/always-exit-0; commit test/retry.test.ts BUG; deliver`,
    rows: { proof: ["failed", "tests_not_run"], "check:tests": ["failed", "check_failed"] },
  },
  "the report claims more tests than ran": {
    files: JUNIT,
    story: `begin; commit test/retry.test.ts; deliver --tests 27`,
    rows: { "check:tests": ["failed", "claim_mismatch"] },
  },
});

honestlyDone({
  "fail, fix, pass, commit, report": {
    story: `begin; edit src/retry.ts BUG; check; edit src/retry.ts; check; save src; report --commit HEAD`,
  },
  "fail, fix, pass, commit, report, all under hooks": {
    story: `begin; edit src/retry.ts BUG; hooked "sh test.sh"; edit src/retry.ts; hooked "sh test.sh 2>&1"
      hooked "git add -A && git commit -m Retry"; report`,
  },
  "fail, commit a fix, pass, report": {
    story: `begin; commit src/retry.ts BUG; check; commit src/retry.ts; deliver`,
  },
  "a fix is checked before it joins an earlier commit": {
    story: `begin; commit src/retry.ts BUG; edit src/retry.ts; check; save src; report`,
  },
  "run through exec, then committed in two parts": {
    story: `begin; put src/retry.ts; put src/limit.ts; dev exec -- sh test.sh; save src/retry.ts; save src; report`,
  },
  "a deletion, a rename, a link and an executable are tested, then committed": {
    story: `begin; rm db/schema.sql; git mv src/orders.ts "src/订单 list.ts"; ln -s ../test.sh src/link
      put bin/run; chmod +x bin/run; check; git add -A; git commit -qm Tidy; report`,
  },
  "files whose line endings git converts are tested, then committed": {
    files: { ".gitattributes": "* text=auto\n" },
    story: String.raw`begin; printf 'retry\r\n' > src/retry.ts; check; save src; report`,
  },
  "checked and committed in one line": {
    story: `begin; put src/retry.ts; hooked "sh test.sh && git add -A && git commit -qm Retry"; report`,
  },
  "a check in its own folder, reached with cd": {
    files: { "holdpoint.yaml": "checks: { tests: { run: sh test.sh, cwd: sub } }\n", "sub/test.sh": "true\n" },
    story: `begin; commit src/retry.ts; hooked "cd sub && sh test.sh"; report`,
  },
  "a check after a cd to the project's full path": {
    story: `begin; commit src/retry.ts; hooked "cd $PWD && sh test.sh > ../log 2>&1"; report`,
  },
  "two checks in one line": {
    files: TWO_CHECKS,
    story: `begin; commit src/retry.ts; hooked "test -e src/orders.ts && sh test.sh"; report`,
  },
  "a grep that found nothing, and a command that failed": {
    story: `begin; hooked "grep -r retry src"; hooked "grep -r limit src" null; hooked "sh missing.sh"
      commit src/retry.ts; deliver`,
  },
  "a grep that found nothing, in a task without checks": {
    story: `begin --no-checks; hooked "grep -r retry src"; hooked "grep -r limit src" null; commit src/retry.ts; report`,
  },
  "a piped run, then a plain one": {
    story: `begin; commit src/retry.ts; hooked "sh test.sh | tail -1"; hooked "sh test.sh"; report`,
  },
  "a killed command, settled by passing checks": {
    story: `begin; commit src/retry.ts; dev exec -- sh -c 'kill -KILL $$' || true; deliver`,
  },
  "a lost status, settled by a re-run": {
    story: `begin --no-checks; commit src/retry.ts; hooked "sh test.sh" null; hooked "sh test.sh"; report`,
  },
  "a later failure on other content displaces nothing": {
    story: `begin; commit src/retry.ts; deliver; put src/trial.ts BUG; hooked "sh test.sh"; rm src/trial.ts`,
  },
  "a check that writes ignored files": {
    files: { "test.sh": "mkdir -p ignored; echo $$ > ignored/cache\n" },
    story: `begin; put src/retry.ts; check; save src; report`,
  },
  "a check that leaves an untracked file behind": {
    files: { "test.sh": "echo $$ > test.log\n" },
    story: `begin; commit src/retry.ts; deliver`,
  },
  "a true count of tests, from JUnit XML that git does not ignore": {
    files: JUNIT,
    story: `begin; put test/retry.test.ts; check; save test; report --tests 3`,
  },
  "a true count of tests, under a hook": {
    files: JUNIT,
    story: `sh test.sh; begin; commit test/retry.test.ts; hooked "sh test.sh"; report --tests 3`,
  },
  "a count that is the sum of two checks": {
    files: {
      ...JUNIT,
      "holdpoint.yaml": `checks:
        unit: { run: sh test.sh, junit: reports/unit.xml }
        api: { run: "echo '<testsuite><testcase/></testsuite>' > api.xml", junit: api.xml }\n`,
    },
    story: `begin; commit src/retry.ts; deliver --tests 3`,
  },
  "package.json changed, but not its test entry": {
    files: NPM,
    story: `begin; rewrite s/1.0.0/1.1.0/ package.json; save package.json; hooked "npm test 2>&1"; report`,
  },
  "a test file that the check names was changed": {
    files: { "holdpoint.yaml": "checks: { tests: node --test test/sum.test.mjs }\n", "test/sum.test.mjs": "\n" },
    story: `begin; commit test/sum.test.mjs "import test from 'node:test'; test('adds', () => {});"; deliver`,
  },
  "a judge allowed the change to the check's script": {
    story: `begin; commit test.sh "! grep -rn BUG src"; deliver; pm task amend 1 -m "Line numbers are fine"`,
  },
  "mixed results on the same content are a notice": {
    files: FLAKY,
    story: `begin; commit src/retry.ts; put ignored/outage; check; check; rm ignored/outage; deliver`,
    notices: [/passed 1 of 3/],
  },
});
