import { expect, test } from "vitest";
import { parseSettings } from "./settings-file";

test.each([
  ["setup: make\nchecks:\n  tests:\n    run: make\n    timeout: soon\n", "line 5: checks.tests.timeout: "],
  ["setup: make\r\n\r\ncheck:\r\n  # The tests\r\n  tests: make\r\n", "line 3: check: "],
  ["setup: make\nchecks:\n  tests:\n    cwd: web\n", "line 3: checks.tests.run: needs a value"],
  ["setup:\u00a0make\nguard: enforce\n", "line 1: A key ends in a plain colon"],
  ["setup: make\nguard：enforce\n", "line 2: A key ends in a plain colon"],
  ["contract:\n  untouched:\n    - src\n    - ../outside\n", "line 4: contract.untouched.1: "],
  ["novelty: true\nversion: 2\n", "line 2: version: 2 is for a newer Holdpoint. Upgrade"],
])("a wrong setting names its file, line and key: %j", (text, place) => {
  expect(() => parseSettings(text)).toThrow(`holdpoint.yaml, ${place}`);
});

test("the file may state its version", () => {
  expect(parseSettings("version: 1\nsetup: make\n").setup).toBe("make");
});
