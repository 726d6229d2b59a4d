import { expect, test } from "vitest";
import { DEFAULT_TEAM } from "@/lib/fcop/manifest";
import { parseSettings } from "./settings-file";

test.each([
  ["setup: make\nchecks:\n  tests:\n    run: make\n    timeout: soon\n", "line 5: checks.tests.timeout: "],
  ["setup: make\r\n\r\ncheck:\r\n  # The tests\r\n  tests: make\r\n", "line 3: check: "],
  ["setup: make\nchecks:\n  tests:\n    cwd: web\n", "line 3: checks.tests.run: needs a value"],
  ["setup:\u00a0make\nguard: enforce\n", "line 1: A key ends in a plain colon"],
  ["setup: make\nguard：enforce\n", "line 2: A key ends in a plain colon"],
  ["contract:\n  untouched:\n    - src\n    - ../outside\n", "line 4: contract.untouched.1: "],
  ["contract:\n  commit: true\n  verify_by: QA.\n", "line 3: contract.verify_by: QA. is not a seat"],
  ["team:\n  seats:\n    PM: claude\n    DVE: codex\n", "line 4: team.seats.DVE: DVE is not a seat"],
  ["novelty: true\nversion: 2\n", "line 2: version: 2 is for a newer Holdpoint. Upgrade"],
])("a wrong setting names its file, line and key: %j", (text, place) => {
  expect(() => parseSettings(text, DEFAULT_TEAM)).toThrow(`holdpoint.yaml, ${place}`);
});

test("the file may state its version", () => {
  expect(parseSettings("version: 1\nsetup: make\n").setup).toBe("make");
});

test.each([
  ["checks:\n  tests:\n    run:\u00A0npm test\n", /line 3: .*no-break space \(U\+00A0\)/],
  ["checks:\n  tests:\n    run: |\n      true\n      npm\u200B test\n", /line 5: .*U\+200B/],
  ["checks:\n  tests: npm\u00A0test\n", /line 2: .*U\+00A0/],
])("an invisible character in an edit is refused, and accepted settings still open: %j", (text, fault) => {
  expect(() => parseSettings(text, { roles: [], leader: "PM" })).toThrow(fault);
  expect(parseSettings(text).checks).toHaveProperty("tests");
});
