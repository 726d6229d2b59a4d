import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { capture, isInstalled, testProject } from "./test-capture";

const PACKAGES = process.env.RUNNERS_FROM ?? "e2e/runners";
const OK = { kind: "exited", code: 0 };
const SUITE = `describe("sum", () => { it("adds", () => {});
  it("carries", () => { throw new Error("got 3"); }); it.skip("later", () => {}); });`;
const RESULTS = [
  "passed a.test.js › sum › adds",
  "failed a.test.js › sum › carries",
  "skipped a.test.js › sum › later",
];
const script = (line, more = {}) => JSON.stringify({ scripts: { test: line }, ...more });

describe.skipIf(!fs.existsSync(`${PACKAGES}/node_modules`))(
  "skipped until `npm run test:full` installs them",
  { timeout: 120_000 },
  () => {
    test("Jest, behind a script that sets NODE_OPTIONS", async () => {
      const jest = { coverageThreshold: { global: { lines: 100 } }, collectCoverageFrom: ["lib.js"] };
      const root = testProject(
        {
          "package.json": script("NODE_OPTIONS=--no-warnings jest -i --coverage", { jest }),
          "lib.js": "exports.a = 1;",
          "a.test.js": SUITE,
          "broken.test.js": 'require("./absent");',
        },
        PACKAGES,
      );
      const ran = await capture(root, "npm test");
      expect(ran.listed, ran.output).toEqual([...RESULTS, "failed broken.test.js"]);
      expect(ran.tests[1]).toMatchObject({ line: 2, message: "Error: got 3" });
      expect(ran.output).toContain("1 failed, 1 skipped, 1 passed");
      expect(await capture(root, "npm test", { files: ["other.test.js"] })).toMatchObject({ tests: [], end: OK });
    });

    test.each(["mocha", "mocha --parallel --jobs 2", "mocha --no-warnings"])("%s", async (line) => {
      const root = testProject({ "a.test.js": SUITE, "broken.js": 'require("./absent");' }, PACKAGES);
      const ran = await capture(root, `node_modules/.bin/${line} a.test.js`);
      expect(ran.listed, ran.output).toEqual(RESULTS);
      expect(ran.tests[1]).toMatchObject({ line: 2, message: "Error: got 3" });
      if (line === "mocha")
        expect((await capture(root, "node_modules/.bin/mocha broken.js")).listed).toEqual(["failed broken.js"]);
    });

    test("pnpm -r and c8, where one package has none of the files asked for", async () => {
      const root = testProject(
        {
          "pnpm-workspace.yaml": "packages: [a, b]",
          "a/package.json": script("c8 mocha"),
          "a/test/a.test.js": 'it("adds", () => {});',
          "b/package.json": script("mocha"),
          "b/test/b.test.js": SUITE,
        },
        PACKAGES,
      );
      const ran = await capture(root, "node_modules/.bin/pnpm -r test", { files: ["a/test/a.test.js"] });
      expect(ran, ran.output).toMatchObject({ listed: ["passed a/test/a.test.js › adds"], end: OK });
    });

    test("Playwright Test", async () => {
      const spec = `const { test, expect } = require("@playwright/test");
      test.describe("sum", () => { test("adds", ({}, { retry }) => expect(retry).toBe(1));
      test("carries", () => { throw new Error("got 3"); }); test.fixme("later", () => {}); });`;
      const root = testProject({ "a.test.js": spec }, ".");
      const ran = await capture(root, "node_modules/.bin/playwright test --retries=1 --reporter=dot");
      expect(ran.listed, ran.output).toEqual(RESULTS);
      expect(ran.tests[1]).toMatchObject({ line: 3, message: "Error: got 3" });
      expect(ran.output).toContain("1 flaky");
    });
  },
);

test.skipIf(!isInstalled("uv"))("uv run (skipped unless installed)", async () => {
  const root = testProject({ "test_a.py": "import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass" });
  const ran = await capture(root, "uv run --offline --no-cache --no-project python -m unittest");
  expect(ran.listed, ran.output).toEqual(["passed test_a.py › A › test_a"]);
});
