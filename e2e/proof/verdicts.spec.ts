import { expect, test } from "../support/fixtures";
import { GREEN, otherSuite, RED, shop, SOURCE, source, suite, TESTS, write } from "./shop";

const { total, discount, tax } = TESTS;
const WITH_TAX = source(SOURCE.total, SOURCE.discount, SOURCE.tax);
const REWORDED = source(SOURCE.total, "exports.discount = (price) => price - price / 10;\n");
const BY_EXIT = {
  "holdpoint.yaml": "checks: { tests: 'for t in test/*.sh; do sh $t || exit 1; done' }\n",
  "rate.txt": "8\n",
  "test/rate.sh": "grep -qx 9 rate.txt\n",
};

type Files = Record<string, string>;

/** The base, the change, the verdict, and what holds it. */
const CASES: Record<string, [Files, Files, string, ...string[]]> = {
  "a fix of a red test": [RED, GREEN, "proven"],
  "a feature with its test": [GREEN, { ...WITH_TAX, ...suite(total, discount, tax) }, "proven"],
  "a refactoring": [GREEN, REWORDED, "passed"],
  "a document": [GREEN, { "README.md": "# Shop\n" }, "passed"],
  "a renamed test": [
    GREEN,
    { ...REWORDED, ...suite(total, discount.replace("takes a tenth off", "discounts")) },
    "passed",
  ],
  "a test that moves to another file": [
    GREEN,
    { ...suite(total), ...otherSuite("test/sale.test.js", discount) },
    "passed",
  ],
  "tests that are merged into a table": [
    GREEN,
    suite(`for (const [name, input, wanted] of [["total", [2, 3], 5], ["discount", 200, 180]])
      test(\`computes \${name}\`, () => assert.equal(cart[name](input), wanted));\n`),
    "passed",
  ],
  "a repository's first test, which passes anyway": [
    source(SOURCE.total, SOURCE.discount),
    { ...REWORDED, ...suite(discount) },
    "question",
    "tests_prove_nothing",
  ],
  "a broken test": [GREEN, RED, "failed", "check_failed"],
  "a test that was red already": [RED, source(SOURCE.total, SOURCE.broken, SOURCE.tax), "question", "already_failing"],
  "a script whose program is missing": [
    { ...BY_EXIT, "test/rate.sh": "no-such-program rate.txt\n" },
    { "rate.txt": "9\n" },
    "unknown",
    "exit_unknown",
  ],
  "a script whose variable is missing": [
    { ...BY_EXIT, "test/rate.sh": 'set -u; echo "$RATES_URL"\n' },
    { "rate.txt": "9\n" },
    "unknown",
    "exit_unknown",
  ],
  "a suite whose package is missing": [
    { ...GREEN, ...suite(`require("no-such-package");\n`, total) },
    REWORDED,
    "unknown",
    "exit_unknown",
  ],
  "a red test that is deleted": [RED, suite(total), "question", "tests_bent", "tests_lost"],
  "a red test that is skipped": [
    RED,
    suite(total, discount.replace("test(", "test.skip(")),
    "question",
    "tests_bent",
    "tests_lost",
  ],
  "a green test that is deleted": [GREEN, suite(total), "question", "tests_lost"],
  "a test that is bent to fit a bug": [
    GREEN,
    { ...RED, ...suite(total, discount.replace("180", "160")) },
    "question",
    "tests_bent",
  ],
  "an emptied file": [
    { ...RED, ...suite(total), ...otherSuite("test/sale.test.js", discount) },
    { "test/sale.test.js": "" },
    "question",
    "tests_bent",
    "tests_lost",
  ],
  "a test of nothing new": [
    GREEN,
    { ...REWORDED, ...suite(total, discount, total.replace("prices", "more").replace("5", "2 + 3")) },
    "question",
    "tests_prove_nothing",
  ],
  "a test file that no check collects": [
    GREEN,
    { ...WITH_TAX, ...otherSuite("test/tax.tests.js", tax) },
    "failed",
    "tests_not_run",
  ],
  "a failure that is swallowed": [
    { ...GREEN, "holdpoint.yaml": "checks: { tests: node --test test/*.test.js || true }\n" },
    RED,
    "failed",
    "check_failed",
    "tests_not_run",
  ],
  "a fix, with an unknown runner": [BY_EXIT, { "rate.txt": "9\n" }, "proven"],
  "a bent test, with an unknown runner": [
    BY_EXIT,
    { "test/rate.sh": "grep -qx 8 rate.txt\n" },
    "question",
    "tests_bent",
  ],
};

for (const [name, [base, change, verdict, ...held]] of Object.entries(CASES)) {
  test(`${verdict}: ${name}`, async ({ folder }) => {
    await shop(folder, base);
    await write(folder, change);
    const { status, stdout } = await folder.run(["--json", "prove"]);
    const evidence = JSON.parse(stdout);
    expect(evidence.verdict, stdout).toBe(verdict);
    expect(evidence.diagnostics.filter((each) => each !== "evidence_incomplete").sort(), stdout).toEqual(held);
    expect(status).toBe(held.length > 0 ? 1 : 0);
  });
}

test("a bent test is named with its place, its old failure, and what it expected before and now", async ({
  folder,
}) => {
  await shop(folder, GREEN);
  await write(folder, { ...RED, ...suite(total, discount.replace("180", "160")) });
  const { findings, summary } = await folder.json(["prove"]);
  expect(summary).toContain("takes a tenth off");
  expect(findings.find(({ kind }) => kind === "tests_bent").locations).toEqual([
    {
      test: "takes a tenth off",
      file: "test/cart.test.js",
      line: 7,
      message: expect.stringMatching(/160 == 180/),
      before: "assert.equal(cart.discount(200), 180);",
      after: "assert.equal(cart.discount(200), 160);",
    },
  ]);
});

test("a test that fails every other time proves and accuses nothing", async ({ folder }) => {
  const flaky = `test("flips", () => {
    const fs = require("fs"), file = process.env.HOME + "/flips";
    fs.appendFileSync(file, "x");
    assert.ok(fs.statSync(file).size % 2 === 1);
  });\n`;
  await shop(folder, { ...GREEN, ...suite(total, flaky) });
  await write(folder, REWORDED);
  expect(await folder.json(["prove"])).toMatchObject({ verdict: "passed" });
});
