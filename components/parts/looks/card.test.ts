import { expect, test } from "vitest";
import { VERDICTS } from "@/lib/evidence/verdict";
import { cardBadge } from "./card";

const CLAIMED = { stage: "active", acceptance: "unjudged", claim: {}, landing: { state: "not_landed" } };
const DONE = { stage: "done", acceptance: "accepted", evidence: null };
const found = (verdict, ...diagnostics) => ({ evidence: { verdict, diagnostics, summary: "" } });

test.each([
  [found("failed", "commit_missing", "check_failed", "tests_bent"), "A check fails"],
  [found("failed", "state_drift", "tests_bent"), "Failed"],
  [found("question", "tests_bent"), "A test was changed"],
  [found("unknown", "check_not_run"), "Not checked"],
  [{ ...found("unknown", "check_not_run"), claim: null }, undefined],
  [{ ...found("proven"), landing: { state: "conflict" } }, "Conflicts with trunk"],
  [{ ...found("failed", "check_failed"), landing: { state: "landed" } }, "A check fails"],
  [{ ...DONE, unlanded: true }, "Not on trunk"],
  [{ ...DONE, landing: { state: "landed" } }, "On trunk"],
  [{ ...DONE, acceptance: "unjudged" }, "Never judged"],
])("%j wears %j", (fields, label) => {
  expect(cardBadge({ ...CLAIMED, ...fields }, "trunk")?.label).toBe(label);
});

test("only proven work is green", () => {
  const cards = [...VERDICTS.map((verdict) => found(verdict)), DONE, { ...DONE, landing: { state: "landed" } }];
  expect(cards.filter((fields) => cardBadge({ ...CLAIMED, ...fields })?.tone === "pass")).toEqual([found("proven")]);
});
