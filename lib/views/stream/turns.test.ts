import { describe, expect, test } from "vitest";
import { entryParser } from "@/lib/ledger/entry";
import { TurnLog } from "@/lib/ledger/turns";
import { entryEvent } from "./stream";

const task = "TASK-20260805-001-PM-to-DEV";
const on = { seat: "DEV", task };
const started = { type: "team_started", pid: 41 };
const begun = (fields = {}) => ({ type: "turn_started", ...on, job: "work", ...fields });
const turn = (outcome, fields = {}) => [begun(fields), { type: "turn_ended", ...on, outcome, detail: "", ...fields }];
const limit = { type: "limit_reached", ...on, limit: "retries" };
const judgedBy = (seat) => ({ type: "judgment", task, by: { agent: seat, seat } });

function stamped(fact) {
  return { v: 1, id: "1", at: "2026-08-05T13:00:00Z", by: { agent: "ADMIN", seat: "ADMIN", channel: "cli" }, ...fact };
}

function rosterOf(...facts) {
  const turnLog = new TurnLog();
  for (const fact of facts.flat()) turnLog.apply(stamped(fact));
  return turnLog;
}

describe("a seat's tally on a task", () => {
  test.each([
    ["progress ends a row of failures", [turn("crashed"), turn("progress")], 2, 0],
    ["every fruitless ending is a failure", [turn("crashed"), turn("timed_out"), turn("no_progress")], 3, 3],
    ["a turn that the person stopped costs nothing", [turn("crashed"), turn("stopped")], 1, 1],
    [
      "another seat's or task's turns cost nothing",
      [turn("crashed", { seat: "QA" }), turn("crashed", { task: "T" })],
      0,
      0,
    ],
    ["PM's judgment ends the row, but gives no turns back", [turn("crashed"), judgedBy("PM")], 1, 0],
    ["ADMIN's judgment starts afresh", [turn("crashed"), judgedBy("ADMIN")], 0, 0],
    [
      "a restart or a resume gives nothing back",
      [turn("crashed"), started, { type: "seat_resumed", seat: "DEV" }],
      1,
      1,
    ],
  ])("%s", (_rule, facts, turns, failures) => {
    expect(rosterOf(...facts).tally("DEV", task)).toMatchObject({ turns, failures });
  });

  test("numbers each turn and try", () => {
    const turns = rosterOf(turn("progress"), turn("crashed"), begun()).seatTurns("DEV");
    expect(turns.map(({ number, attempt }) => `${number}.${attempt}`)).toEqual(["1.1", "2.1", "3.2"]);
  });
});

test("a limit stands until it is lifted, ADMIN judges, or a turn starts", () => {
  const after = (...facts) => rosterOf(turn("crashed"), limit, ...facts).limits().length;
  expect([after(), after(limit), after(started), after(judgedBy("PM"))]).toEqual([1, 1, 1, 1]);
  expect([after({ type: "limit_lifted", ...on }), after(judgedBy("ADMIN")), after(begun())]).toEqual([0, 0, 0]);
});

test("a turn that a killed runtime left open is lost, never ended well", () => {
  expect(rosterOf(started, begun()).openTurn("DEV")).toMatchObject({ task, end: null });
  const restarted = rosterOf(started, begun(), { ...started, pid: 42 });
  expect(restarted.openTurn("DEV")).toBeNull();
  expect(restarted.seatTurns("DEV")).toMatchObject([{ end: { outcome: "lost", at: null } }]);
  expect(restarted.run).toMatchObject({ pid: 42 });
});

test("a pause outlasts the runtime", () => {
  const turnLog = rosterOf(started, { type: "seat_paused", seat: "DEV" }, { type: "team_stopped" });
  expect([turnLog.run, ...turnLog.paused]).toEqual([null, "DEV"]);
});

test("the facts are read back from the ledger, and told in the stream", () => {
  const facts = [...turn("crashed", { detail: "exit 3" }), limit];
  expect(facts.map((fact) => entryEvent(entryParser(1)(stamped(fact))!))).toMatchObject([
    { kind: "team", task, text: "Woke DEV to work on 001" },
    { text: "DEV's turn on 001 crashed: exit 3" },
    { text: "DEV is out of retries on 001" },
  ]);
});
