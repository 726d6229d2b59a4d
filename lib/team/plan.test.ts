import { describe, expect, test } from "vitest";
import { Activity } from "@/lib/activity/activity";
import { Envelopes } from "@/lib/fcop/envelopes";
import { DEFAULT_TEAM } from "@/lib/fcop/manifest";
import { Ledger } from "@/lib/ledger/ledger";
import { settingsSchema } from "@/lib/settings/settings";
import { agentFor } from "@/lib/settings/team";
import { nextTurns, planTeam } from "./plan";

const at = (second) => new Date(Date.UTC(2026, 7, 5, 9, 0, second)).toISOString();
const name = (n) => `TASK-20260805-00${n}`;
const by = (seat) => ({ agent: seat === "ADMIN" ? seat : agentFor(seat), seat, channel: "cli" });
const file = (id, more) => ({ id, name: id, path: id, type: id.split("-")[0], createdAt: at(0), ...more });

function task(n, more = {}) {
  const usual = { title: String(n), recipient: "DEV", stage: "inbox", priority: "P2", contract: null, after: [] };
  return file(name(n), { ...usual, transitions: [], ...more });
}
const ACTIVE = task(1, { stage: "active" });
const REPORT = "REPORT-20260805-001";
const report = (status) => file(REPORT, { sender: "DEV", status, task: { name: name(1), via: "task_id" }, hints: {} });

const fact = (type, more = {}) => ({ type, seat: "DEV", task: name(1), by: by("DEV"), tips: [], ...more });
const CLAIMED = fact("task_claimed");
const turn = (outcome, ...during) => [fact("turn_started"), ...during, fact("turn_ended", { outcome })];
const judged = (action, seat = "PM", more = {}) =>
  fact("judgment", {
    by: by(seat),
    moves: [],
    record: { action, at: at(0), stage: "active", reports: [REPORT] },
    ...more,
  });

function plan(files, facts: object[] = [], seats = ["PM", "DEV", "QA"]) {
  const seatings = seats.map((seat) => ({ type: "seat_assigned", seat, agent: agentFor(seat) }));
  const team = { seats: Object.fromEntries(seats.map((seat) => [seat, "claude"])), limits: { turns: 4, retries: 2 } };
  return planTeam({
    team: DEFAULT_TEAM,
    settings: settingsSchema.parse({ team }),
    envelopes: new Envelopes(files),
    ledger: new Ledger(
      [...seatings, ...facts.map((each, index) => ({ ...each, at: at(index) }))].map((each) => ({
        at: at(0),
        by: { agent: "ADMIN" },
        ...each,
      })) as never,
    ),
    activity: new Activity(),
    faults: [],
  });
}
const jobs = (plans) => plans.flatMap(({ seat, queue }) => queue.map((job) => `${seat} ${job.kind} ${job.task.title}`));
const holdAfter = (facts, files = [ACTIVE]) => plan(files, [CLAIMED, ...facts])[1].queue[0].hold;

describe("the queue", () => {
  test("has begun work first, then the inbox by priority, without what waits for another task", () => {
    const inbox = [task(2), task(3, { priority: "P0" }), task(4, { priority: "P0", after: [name(1)] }), task(5)];
    expect(jobs(plan([...inbox, ACTIVE], [CLAIMED]))).toEqual(["DEV work 1", "DEV work 3", "DEV work 2", "DEV work 5"]);
  });

  test("leaves out a task that another agent holds", () => {
    const other = { agent: "other", seat: "DEV.2" };
    expect(jobs(plan([ACTIVE], [fact("seat_assigned", other), fact("task_claimed", { by: other })]))).toEqual([]);
  });

  test("gives a done report to PM, and with no PM to nobody", () => {
    expect(jobs(plan([ACTIVE, report("done")], [CLAIMED]))).toEqual(["PM judge 1"]);
    expect(jobs(plan([ACTIVE, report("done")], [CLAIMED], ["DEV"]))).toEqual([]);
  });

  test.each([
    ["block", ["DEV answer 1"]],
    ["escalate", []],
    ["cancel", []],
  ])("after a %s is %j", (action, expected) => {
    expect(jobs(plan([ACTIVE, report("done")], [CLAIMED, judged(action)]))).toEqual(expected);
  });

  test("has the verifier between a release and the last judgment", () => {
    const created = fact("task_created", { task: name(2), verifies: name(1), after: [] });
    const facts = [CLAIMED, judged("release", "PM", { verification: name(2) }), created];
    const files = (stage) => [task(1, { stage: "review" }), report("done"), task(2, { recipient: "QA", stage })];
    expect(jobs(plan(files("inbox"), facts))).toEqual(["QA verify 2"]);
    expect(jobs(plan(files("review"), facts))).toEqual(["PM judge 1"]);
  });
});

describe("a hold", () => {
  const thrice = [...turn("crashed"), ...turn("timed_out"), ...turn("no_progress")];
  const asked = fact("approval_requested", { request: "r" });

  test.each([
    ["one crash", turn("crashed"), { why: "backoff", until: at(2 + 10) }],
    ["two", [...turn("crashed"), ...turn("crashed")], { why: "backoff", until: at(4 + 20) }],
    ["a crash and then progress", [...turn("crashed"), ...turn("progress")], null],
    ["a turn that the person stopped", turn("stopped"), null],
    ["too many setbacks", thrice, { why: "limit", limit: "retries" }],
    ["too many turns", Array(4).fill(turn("progress")).flat(), { why: "limit", limit: "turns" }],
    ["a lifted limit", [...thrice, fact("limit_lifted")], null],
    ["ADMIN's judgment", [...thrice, judged("block", "ADMIN")], null],
    ["a request for approval", turn("progress", asked), { why: "approval" }],
    ["its denial", [...turn("progress", asked), fact("approval_denied", { request: "r" })], null],
  ])("after %s", (_name, facts, expected) => {
    expect(holdAfter(facts)).toEqual(expected);
  });

  test("on a blocked report lasts until a judge has seen it", () => {
    expect(holdAfter([], [ACTIVE, report("blocked")])).toEqual({ why: "blocked" });
    expect(holdAfter([judged("amend", "ADMIN")], [ACTIVE, report("blocked")])).toBeNull();
  });
});

describe("the next turns", () => {
  function next(plans, { now = 0, running = {}, resting = [] as string[] } = {}) {
    const situation = { now, running: new Map<string, string>(Object.entries(running)), resting: new Set(resting) };
    const { starts, wakeAt } = nextTurns(plans, situation);
    return [...starts.map(({ seat, job }) => `${seat} ${job.task.title}`), ...(wakeAt ? [wakeAt] : [])];
  }

  test("give slots of one role different tasks, and busy or resting seats none", () => {
    const plans = plan([task(1), task(2)], [], ["DEV", "DEV.2"]);
    expect(next(plans)).toEqual(["DEV 1", "DEV.2 2"]);
    expect(next(plans, { running: { DEV: name(1) } })).toEqual(["DEV.2 2"]);
    expect(next(plans, { resting: ["DEV"] })).toEqual(["DEV.2 1"]);
  });

  test("keep a judge from a task until its author's turn is over", () => {
    expect(next(plan([ACTIVE, report("done")], [CLAIMED]), { running: { DEV: name(1) } })).toEqual([]);
  });

  test("wait out a back-off, and pass over what waits for the person", () => {
    const crashed = plan([ACTIVE, task(2)], [CLAIMED, ...turn("crashed")]);
    expect(next(crashed)).toEqual([Date.parse(at(12))]);
    expect(next(crashed, { now: Date.parse(at(12)) })).toEqual(["DEV 1"]);
    expect(next(plan([ACTIVE, report("blocked"), task(2)], [CLAIMED]))).toEqual(["DEV 2"]);
  });
});
