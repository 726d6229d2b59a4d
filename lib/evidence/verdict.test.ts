import { expect, test } from "vitest";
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
