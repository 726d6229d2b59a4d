import { expect, test } from "vitest";
import { byUrgency, mostUrgentCard } from "./urgency";

const USUAL = {
  stage: "active",
  acceptance: "unjudged",
  claim: null,
  evidence: null,
  landing: { state: "not_landed" },
};
const card = (name, fields = {}) => ({ ...USUAL, name, ...fields });
const claimed = (verdict, fields = {}) => card(verdict, { claim: {}, evidence: { verdict }, ...fields });

const IN_ORDER = [
  card("escalated", { acceptance: "escalated" }),
  claimed("failed"),
  card("did not land", { stage: "done", acceptance: "accepted", landing: { state: "conflict" } }),
  claimed("question", { stage: "review" }),
  claimed("unknown"),
  card("blocked, still failing", { acceptance: "blocked", evidence: { verdict: "failed" } }),
  claimed("passed"),
  claimed("proven"),
  card("under way", { evidence: { verdict: "unknown" } }),
  card("to land", { stage: "done", acceptance: "accepted", unlanded: true }),
  card("wanted soon", { stage: "inbox", priority: "P0" }),
  card("not begun", { stage: "inbox" }),
  card("landed", { stage: "done", acceptance: "accepted", landing: { state: "landed" } }),
];

test("contradictions come before proven work, however recent that is", () => {
  expect(IN_ORDER.toReversed().sort(byUrgency)).toEqual(IN_ORDER);
});

test("the most urgent card is never a cancelled one, or a session's discarded work", () => {
  const gone = [claimed("failed", { acceptance: "void" }), claimed("failed", { origin: "session", discarded: true })];
  expect(mostUrgentCard([...gone, card("first"), card("second")])?.name).toBe("first");
  expect(mostUrgentCard(gone)).toBeNull();
});
