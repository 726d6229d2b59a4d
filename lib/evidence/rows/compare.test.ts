import { expect, test } from "vitest";
import { changedRows, changedSinceJudgment, NOT_RECORDED, rowDigest } from "./compare";
import { buildRow, finding } from "./row";
import { storedRowSchema } from "./stored";

const head = { fact: "commit", expected: "A commit", source: "git", reproduce: "git show --stat abc1234" };
const row = buildRow({ ...head, data: { commit: ["abc1234"] } }, [], "`abc1234` Add retries");

test("rewording a row changes nothing", () => {
  const reworded = { ...row, expected: "One commit", found: "Delivered in `abc1234`", reproduce: "git log" };
  expect(rowDigest(reworded)).toBe(rowDigest(row));
  expect([changedRows([row], [reworded]), changedSinceJudgment([row], [reworded])]).toEqual([[], []]);
});

test("the same sentence about other paths is another row", () => {
  const about = (path) => buildRow(head, [finding("uncommitted_changes", "Not committed: a, b, c and 1 more", [path])]);
  expect(changedRows([about("d")], [about("e")])).toHaveLength(1);
});

test("a row stored with no data is unchanged by the same commit, and changed by another", () => {
  const stored = storedRowSchema.parse({ ...row, data: undefined, found: "In other words" });
  expect(changedSinceJudgment([stored], [row])).toEqual([]);
  expect(changedSinceJudgment([stored], [{ ...row, data: { commit: ["def5678"] } }])).toHaveLength(1);
});

test("neither a later stage, a new row nor a moment that was not recorded is a change since a judgment", () => {
  const stage = (name) => buildRow({ ...head, fact: "stage", data: { stage: [name] } }, []);
  const unrecorded = { ...row, state: "unknown", source: NOT_RECORDED, data: {} };
  const now = [stage("review"), unrecorded, { ...row, fact: "verification" }];
  expect(changedSinceJudgment([stage("active"), row], now)).toEqual([]);
});
