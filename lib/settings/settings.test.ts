import { expect, test } from "vitest";
import { junitPatterns, settingsSchema } from "./settings";

test("empty keys are absent, and a number may be quoted", () => {
  expect(settingsSchema.parse({ checks: null, setup: null, contract: null })).toEqual(settingsSchema.parse({}));
  expect(settingsSchema.parse({ checks: { tests: { run: "make", timeout: "5" } } }).checks.tests.timeout).toBe(5);
});

test("a mistyped key is refused rather than ignored", () => {
  expect(settingsSchema.safeParse({ check: { tests: "make" } }).error?.issues).toMatchObject([{ keys: ["check"] }]);
});

test("JUnit outputs are found from each check's folder", () => {
  const checks = { web: { run: "make", cwd: "web/", junit: "*.xml" }, lint: "make lint" };
  expect(junitPatterns(settingsSchema.parse({ checks }))).toEqual(["web/*.xml"]);
});
