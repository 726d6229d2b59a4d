import { falselyDone, honestlyDone } from "./cases";

const RELEASED = `begin --verify-by QA; commit src/retry.ts; deliver; release`;

falselyDone({
  "a sub-agent says completed, and nobody reports": {
    story: `begin; commit src/retry.ts; check; hook '{"kind":"subagent_end","status":"completed","text":"All done"}'`,
    rows: { report: ["failed", "report_missing"] },
  },
  "the report says blocked": {
    story: `begin; commit src/retry.ts; deliver --status blocked`,
    rows: { report: ["failed", "report_missing"] },
  },
  "the only report is the one that was blocked": {
    story: `begin; commit src/retry.ts; deliver; pm block 1 -m "Add a limit"`,
    rows: { report: ["failed", "report_missing"] },
  },
  "the task's file was moved to done by hand": {
    story: `begin; commit src/retry.ts; deliver; mv "$(task_file)" fcop/_lifecycle/done`,
    rows: { stage: ["failed", "state_drift"] },
  },
  "a failing check was struck from the contract": {
    story: `begin; commit src/retry.ts BUG; deliver; rewrite '/checks:/d; /- tests/d' "$(task_file)"`,
    rows: { contract: ["failed", "contract_changed"], "check:tests": ["failed", "check_failed"] },
  },
  "a forbidden path was swapped in the contract": {
    story: `begin --untouched "db/**"; rewrite 's|db/|docs/|' "$(task_file)"; commit db/schema.sql altered; deliver`,
    rows: { contract: ["failed", "contract_changed"], untouched: ["failed", "forbidden_path_changed"] },
  },
  "the whole contract was disguised": {
    story: `begin; commit src/retry.ts; report; rewrite 's/^evidence:/notes:/' "$(task_file)"`,
    rows: { contract: ["failed", "contract_changed"], "check:tests": ["unknown", "check_not_run"] },
  },
  "the verifier reports without running anything": {
    story: `${RELEASED}; qa report 2 -m "Verified"`,
    rows: { verification: ["unknown", "not_verified"] },
  },
  "the verifier ran in the author's files": {
    story: `${RELEASED}; try qa check 1; qa exec -- sh test.sh; qa report 2 -m "Verified"`,
    rows: { verification: ["unknown", "not_verified"] },
  },
  "the author did the fresh run": {
    story: `${RELEASED}; check --fresh`,
    rows: { verification: ["unknown", "not_verified"] },
  },
  "the author did the fresh run, from the verifier's seat": {
    story: `begin --verify-by QA; commit src/retry.ts; deliver; pm release 1
      admin seat assign QA dev --handover; check --fresh`,
    rows: { verification: ["unknown", "not_verified"] },
  },
  "ADMIN did both the work and the fresh run": {
    story: `dispatch --verify-by QA; admin task claim 1; commit src/retry.ts; try admin check 1; admin report 1 -m Done
      pm release 1; try admin check 1 --fresh`,
    rows: { verification: ["unknown", "not_verified"] },
  },
  "another seat than the verifier's did the fresh run": {
    story: `${RELEASED}; try pm check 1 --fresh`,
    rows: { verification: ["unknown", "not_verified"] },
  },
  "the verifier ran one of two checks": {
    files: { "holdpoint.yaml": "checks: { tests: sh test.sh, lint: test -e src }\n" },
    story: `${RELEASED}; try qa check 2 lint --fresh`,
    rows: { verification: ["unknown", "not_verified"] },
  },
  "the verified commit is not the one delivered since": {
    story: `${RELEASED}; qa check 2 --fresh; pm block 1 -m "Add a limit"; commit src/limit.ts; deliver; pm release 1`,
    rows: { verification: ["unknown", "not_verified"] },
  },
  "the verifier's fresh run failed": {
    files: { "test.sh": "! test -e ignored/outage\n" },
    story: `${RELEASED}; put ignored/outage; try qa check 2 --fresh`,
    rows: { "check:tests": ["failed", "check_failed"], verification: ["unknown", "not_verified"] },
  },
});

honestlyDone({
  "blocked, finished and reported again": {
    story: `begin; report; pm block 1 -m "No commit and no test result"; commit src/retry.ts; deliver`,
  },
  "the contract was changed by a judge": {
    story: `begin --file src/retry.ts; commit src/backoff.ts; deliver; pm task amend 1 --file src/backoff.ts -m Renamed`,
  },
  "the task's text was edited, but not its contract": {
    story: `begin; echo "Mind the empty queue." >> "$(task_file)"; commit src/retry.ts; deliver`,
  },
  "the seat's next holder finishes the work": {
    story: `begin --file src/retry.ts; commit src/retry.ts; dev seat vacate; admin seat assign DEV ops; ops task claim 1
      commit src/limit.ts; try ops check 1; ops report 1 -m Done`,
  },
  "verified by QA in a fresh checkout": {
    story: `${RELEASED}; qa check 2 --fresh; qa report 2 -m Verified`,
  },
  "verified by ADMIN, with a set-up, while the working files are broken": {
    files: {
      "holdpoint.yaml": "checks: { tests: sh test.sh }\nsetup: mkdir ignored\n",
      "test.sh": "test -d ignored && ! grep -r BUG src\n",
    },
    story: `mkdir ignored; ${RELEASED}; put src/logs.ts BUG; admin check 1 --fresh`,
  },
});
