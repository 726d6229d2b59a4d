import { expect, test } from "vitest";
import { describeRun } from "./checks/result";
import { countTests, listFailures } from "./proof/test-run";
import { decideVerdict } from "./verdict";

const failed = (fact, diagnostic, data = {}) => ({
  fact,
  state: "failed",
  diagnostics: [diagnostic],
  data,
  found: "No commit",
});

test("the sentence names every check that fails, whatever row comes first", () => {
  const rows = [
    failed("commit", "commit_missing"),
    failed("files", "files_missing"),
    failed("check:lint", "check_failed"),
    failed("check:tests", "check_failed", { failing: ["rounds down"] }),
  ];
  expect(decideVerdict(rows as never, true).summary).toBe(
    'No commit; the check `lint` fails; the check `tests` fails in "rounds down" (1 more row not met).',
  );
});

test("no count is made from the few names of failing tests that are kept", () => {
  const tests = countTests(Array.from({ length: 41 }, (_, at) => ({ name: `t${at}`, status: "failed" })) as never);
  expect(describeRun({ result: "failed", why: null, exit: { kind: "code", code: 1 }, tests })).toBe(
    "exited 1, with 41 of 41 tests failing: t0, t1, t2 and 38 more",
  );
  expect(decideVerdict([failed("check:tests", "check_failed", tests)] as never, true).summary).toBe(
    'The check `tests` fails in "t0", "t1", "t2" and many more.',
  );
});

test("a check that fails as a whole is told by its complaint, not by the package manager's banners", () => {
  const output =
    "\n> cart@1.0.0 test /a/cart\n> pnpm lint && vitest\n\n\n> lint\n> eslint --ext .ts\n\nInvalid option\n";
  expect(listFailures({ result: "failed", tests: null, output } as never)).toMatchObject([
    { message: "Invalid option" },
  ]);
});
