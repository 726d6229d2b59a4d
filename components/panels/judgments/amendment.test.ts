import { expect, test } from "vitest";
import { toAmendment, toContractDraft } from "./amendment";

const before = toContractDraft({
  commit: true,
  files: ["a.ts"],
  untouched: ["db/**"],
  checks: ["tests"],
  verify_by: "QA",
});

test("blank lines and spaces change no term", () => {
  expect(toAmendment(before, { ...before, files: " a.ts\n\n" })).toEqual({});
});

test("only the edited terms are sent", () => {
  expect(toAmendment(before, { ...before, files: "a.ts\nsrc/{b,c}.ts", commit: false })).toEqual({
    file: ["a.ts", "src/{b,c}.ts"],
    noCommit: true,
  });
});

test("an emptied term is dropped", () => {
  expect(toAmendment(before, { ...before, untouched: "", checks: "", verifier: " " })).toEqual({
    noChecks: true,
    clear: ["untouched", "verifier"],
  });
});

test("criteria are kept unless they are edited", () => {
  const draft = { ...before, criteria: "Rounds up" };
  expect(toAmendment(draft, { ...draft, commit: false })).toEqual({ noCommit: true });
  expect(toAmendment(draft, { ...draft, criteria: "Rounds down" })).toEqual({ criterion: ["Rounds down"] });
  expect(toAmendment(draft, before)).toEqual({ clear: ["criteria"] });
});
