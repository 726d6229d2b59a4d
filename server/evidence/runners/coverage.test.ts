import { expect, test } from "vitest";
import { capture, testProject } from "./test-capture";

test("tells the lines of JavaScript and Python that never ran", async () => {
  const root = testProject({
    "a.mjs": "export function f(n) {\n  if (n) {\n    // Why.\n    return 1;\n  }\n  return 2;\n}",
    "a.test.mjs": 'import test from "node:test"; import { f } from "./a.mjs"; test("f", () => f(0));',
    "a.py": "def f(n):\n    if n:\n        # Why.\n        return 1\n    return 2",
    "test_a.py": "import a, unittest\nclass A(unittest.TestCase):\n    def test_f(self): a.f(0)",
  });
  const { linesRun } = await capture(root, "node --test && python3 -m unittest", { coverage: true });
  expect(linesRun.get("a.mjs")).toEqual({ ran: new Set([1, 2, 6]), missed: new Set([4]) });
  expect(linesRun.get("a.py")).toEqual({ ran: new Set([1, 2, 5]), missed: new Set([4]) });
});
