import fc from "fast-check";
import { expect, test } from "vitest";
import { tokensIn } from "@/lib/activity/tokens";
import { EVENT_BYTES_KEPT, spareRuns, thinEvents } from "./thinning";

const bytesOf = (event) => JSON.stringify(event).length;
const passed = { kind: "code", code: 0 };
const stamped = (details) =>
  details.map((detail, index) => ({ id: `${index}`, at: new Date(index).toISOString(), agent: "dev", ...detail }));

const noise = fc.oneof(
  fc.nat(40).map((file) => ({ kind: "edit", path: `src/${file}.js` })),
  fc.nat(400).map((line) => ({ kind: "shell", command: `cat ${line}`, exit: passed, output: "x".repeat(20 * line) })),
  fc.nat(8000).map((length) => ({ kind: "message", text: "完".repeat(length) })),
  fc.nat(999).map((tokens) => ({ kind: "usage", inputTokens: tokens, outputTokens: 1 })),
);

test("however many events a task had, those that stay fit, and hold its commit, its check and its tokens", () => {
  const facts = [
    { kind: "shell", command: "npm test", exit: passed, contentAfter: "abc" },
    { kind: "shell", command: "make deploy", exit: { kind: "unknown" } },
    { kind: "shell", command: "git commit", exit: passed, commit: "abc" },
  ];
  const property = fc.property(fc.array(noise, { maxLength: 600, size: "max" }), (others) => {
    const events = stamped([...facts, ...others]);
    const kept = thinEvents(events, bytesOf);
    expect(kept.reduce((sum, event) => sum + bytesOf(event), 0)).toBeLessThanOrEqual(EVENT_BYTES_KEPT);
    expect(kept.slice(0, facts.length)).toEqual(events.slice(0, facts.length));
    const edited = (list) => new Set(list.flatMap(({ path }) => path ?? []));
    expect(edited(kept)).toEqual(edited(events));
    expect(tokensIn(kept)).toEqual(tokensIn(events));
    expect(thinEvents(kept, bytesOf)).toEqual(kept);
  });
  fc.assert(property, { seed: 21, numRuns: 30 });
});

test("the output that a judge saw stays, and of the rest the latest that fits", () => {
  const check = (run) => ({ type: "check", name: "tests", commit: null, run });
  const judgment = { type: "judgment" };
  const entries = [check("first"), check("blocked"), judgment, check("a"), check("b"), check("accepted"), judgment];
  expect(spareRuns(entries, () => 40_000)).toEqual(["a", "first"]);
  expect(spareRuns(entries, () => 1000)).toEqual([]);
});
