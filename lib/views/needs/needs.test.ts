import { describe, expect, test } from "vitest";
import { whyStuck } from "@/lib/views/tasks/stuck";
import type { Sources } from "./rules/need";
import { isDismissible, listNeeds, toSurroundings } from "./needs";
import { NO_OPEN_ITEMS } from "./rules/open-items";

const NOW = Date.parse("2026-08-05T13:00:00Z");
const ago = (minutes) => new Date(NOW - minutes * 60_000).toISOString();
const link = (n) => ({ id: `TASK-20260805-00${n}`, name: `TASK-20260805-00${n}-PM-to-DEV` });

function task(n, fields = {}) {
  const usual = { title: "Retry", sender: "PM", seat: "DEV", stage: "inbox", acceptance: "unjudged", waitsFor: [] };
  return { ...link(n), path: `${n}.md`, changedAt: ago(n), landing: { state: "not_landed" }, ...usual, ...fields };
}
const active = (fields = {}) => task(1, { stage: "active", claimant: "dev", ...fields });
const after = (n, ...earlier) => task(n, { waitsFor: earlier.map(link) });

function seat(name, presence = {}, on: number | null = 1) {
  const usual = { agent: "dev", tool: null, state: "working", lastSeen: ago(1), asks: null };
  return { seat: name, holder: "dev", presence: { ...usual, ...presence }, task: on && link(on) };
}

function sources(tasks, seats = [seat("DEV")], more = {}): Sources {
  return {
    tasks,
    seats: { seats, unbound: [], conflicts: [], requests: [], ...more },
    problems: [],
    openItems: NO_OPEN_ITEMS,
  } as never;
}
const kinds = (given) => listNeeds(given, NOW).map(({ kind }) => kind);
const why = (tasks, seats?) => whyStuck(tasks[0], toSurroundings(sources(tasks, seats), NOW));
const dismissing = (given) => ({
  ...given,
  openItems: { ...NO_OPEN_ITEMS, dismissed: listNeeds(given, NOW).map(({ id }) => id) },
});

const said = { by: "DEV", text: "Done", kind: "turn_end", at: ago(2) };
const report = (status) => ({ status, by: "DEV", text: "So", at: ago(3) });

describe("an active task", () => {
  test.each([
    ["in hand", {}, {}, []],
    ["with a claim, while its agent works on", { claim: said }, {}, []],
    ["with a claim, once its agent is idle", { claim: said }, { state: "waiting" }, ["claim"]],
    ["reported, though its agent works on", { claim: said, lastReport: report("done") }, {}, ["claim"]],
    ["reported as blocked", { claim: said, lastReport: report("blocked") }, { state: "waiting" }, ["blocked"]],
    ["escalated", { acceptance: "escalated", claim: said }, { state: "waiting" }, ["escalation"]],
    ["blocked, and being put right", { acceptance: "blocked" }, {}, []],
    ["blocked, with its agent asleep", { acceptance: "blocked" }, { state: "waiting" }, ["stalled"]],
    ["at a prompt", { claim: said }, { state: "waiting", asks: "May I?" }, ["prompt"]],
    ["quiet for five minutes", {}, { lastSeen: ago(5) }, []],
    ["quiet for longer", {}, { lastSeen: ago(6) }, ["stalled"]],
    ["whose agent ended", {}, { state: "ended" }, ["stalled"]],
    ["cancelled", { acceptance: "void", claim: said }, { state: "waiting" }, []],
  ])("%s", (_name, fields, presence, expected) => {
    expect(kinds(sources([active(fields)], [seat("DEV", presence)]))).toEqual(expected);
  });

  test("whose seat was freed has a line, also once another agent holds the seat", () => {
    expect(kinds(sources([active()], []))).toEqual(["empty_seat"]);
    expect(kinds(sources([active()], [{ ...seat("DEV", {}, null), holder: "next" }]))).toEqual(["stalled"]);
    expect(kinds(sources([active()], [seat("DEV", {}, 2)]))).toEqual([]);
  });

  test("that is escalated says what fails", () => {
    const evidence = { verdict: "failed", summary: "The check `tests` fails." };
    const [need] = listNeeds(sources([active({ acceptance: "escalated", evidence })]), NOW);
    expect(need?.reason).toContain("Failed: The check `tests` fails.");
  });

  test("that ADMIN claimed needs no seat", () => {
    expect(kinds(sources([active({ claimant: "ADMIN" })], []))).toEqual([]);
  });
});

test.each([
  ["conflict", "active", "unjudged", ["Open", "Dismiss"]],
  ["failing", "done", "accepted", ["Open", "Land", "Dismiss"]],
])("a landing that ends in %s gets a line with its reason", (state, stage, acceptance, labels) => {
  const failed = active({ stage, acceptance, landing: { state, reason: "Because" } });
  expect(listNeeds(sources([failed]), NOW)).toMatchObject([
    { kind: "landing", reason: "001 “Retry” · Because", actions: labels.map((label) => ({ label })) },
  ]);
  expect(kinds(sources([{ ...failed, acceptance: "void" }]))).toEqual([]);
});

test("a session's task offers Accept, and needs nobody once it is thrown away", () => {
  const session = active({ origin: "session", claim: said, evidence: { verdict: "question", summary: "Why?" } });
  expect(listNeeds(sources([session], []), NOW)[0]?.actions.map(({ label }) => label)).toContain("Accept");
  expect(kinds(sources([{ ...session, discarded: true }], []))).toEqual([]);
});

test("a released task waits for its verification, and then asks for one judgment", () => {
  const released = task(1, { stage: "review", acceptance: "released", verifiedIn: link(2) });
  const verification = task(2, { seat: "QA", verifies: link(1) });
  expect(why([released, verification])?.text).toBe("Waits for 002: Nobody holds QA");
  expect(kinds(sources([released, verification]))).toEqual(["empty_seat"]);
  expect(listNeeds(sources([released, { ...verification, stage: "review" }]), NOW)).toMatchObject([{ task: link(1) }]);
});

test("an empty seat has one line, and a slot fills it", () => {
  expect(listNeeds(sources([task(1), task(2)], []), NOW)).toMatchObject([
    { reason: "2 tasks wait for DEV, which nobody holds" },
  ]);
  expect(kinds(sources([task(1)], [seat("DEV.2", {}, null)]))).toEqual([]);
  expect(kinds(sources([task(1)], [seat("DEV", { state: "ended" }, null)]))).toEqual(["empty_seat"]);
});

describe("dependencies", () => {
  test("lead to the root cause, which alone gets a line", () => {
    const tasks = [after(3, 2), after(2, 1), active()];
    const seats = [seat("DEV", { lastSeen: ago(12) })];
    expect(why(tasks, seats)?.text).toBe("Waits for 002 → 001: DEV has been quiet for 12m");
    expect(kinds(sources(tasks, seats))).toEqual(["stalled"]);
  });

  test("that meet again are no cycle", () => {
    expect(why([after(4, 2, 3), after(2, 1), after(3, 1), active()])).toMatchObject({ cause: "waiting" });
  });

  test("in a cycle share one line", () => {
    const tasks = [after(3, 1), after(1, 2), after(2, 1)];
    expect(why(tasks)?.text).toBe("Waits for 001 → 002 → 001: they wait for each other");
    expect(kinds(sources(tasks))).toEqual(["dead_end"]);
  });

  test("that are missing come before those that are slow, and the remedy keeps the others", () => {
    const tasks = [after(3, 1, 9), active({ acceptance: "blocked" })];
    expect(why(tasks)?.cause).toBe("missing");
    expect(listNeeds(sources(tasks), NOW)[0]?.actions[1]?.line).toContain(`--after ${link(1).id} -m`);
  });

  test("on work that is in done but was never accepted are a dead end", () => {
    expect(kinds(sources([after(2, 1), task(1, { stage: "done" })]))).toEqual(["dead_end"]);
  });
});

describe("dismissing", () => {
  test("lasts as the line ages, but not into the next occasion", () => {
    const quiet = dismissing(sources([active()], [seat("DEV", { lastSeen: ago(20) })]));
    expect(listNeeds(quiet, NOW + 3_600_000)).toEqual([]);
    const again = sources([active()], [seat("DEV", { lastSeen: ago(10) })]);
    expect(kinds({ ...again, openItems: quiet.openItems })).toEqual(["stalled"]);
  });

  test("ends an offer to continue", () => {
    const offer = sources([], [], { unbound: [{ ...seat("DEV").presence, mayContinue: ["DEV"] }] });
    expect(kinds(offer)).toEqual(["successor"]);
    expect(kinds(dismissing(offer))).toEqual([]);
  });

  test("is no answer to a report", () => {
    const reported = sources([active({ claim: { ...said, kind: "report" } })]);
    expect(listNeeds(reported, NOW).map(isDismissible)).toEqual([false]);
  });
});

test("a claim that the evidence speaks against comes before an older one that it bears out", () => {
  const claimed = ["proven", "unknown", "failed"].map((verdict, index) =>
    task(index + 1, { stage: "review", stageSince: ago(30 - index), evidence: { verdict, summary: "" } }),
  );
  expect(listNeeds(sources(claimed), NOW).map(({ verdict }) => verdict)).toEqual(["failed", "unknown", "proven"]);
});

test("the longest wait comes first within a kind, and an agent's id stays one word of a command", () => {
  const conflicts = [1, 9].map((age) => ({ agent: `a${age}; ls`, seat: "QA", holder: null, at: ago(age) }));
  expect(listNeeds(sources([], [], { conflicts }), NOW).map(({ actions }) => actions.at(-1)?.line)).toEqual([
    "holdpoint seat dismiss 'a9; ls'",
    "holdpoint seat dismiss 'a1; ls'",
  ]);
});

describe("a team", () => {
  const ended = sources([active(), task(2)], [seat("DEV", { state: "ended" })]);
  const withTeam = (fields) => ({ ...ended, openItems: { ...NO_OPEN_ITEMS, ...fields } });

  test("that runs looks after its own ended agents", () => {
    expect(kinds(ended)).toEqual(["stalled", "empty_seat"]);
    expect(kinds(withTeam({ tended: ["DEV"] }))).toEqual([]);
  });

  test("brings a reached limit to the person, with why and how to go on", () => {
    const limits = [{ seat: "DEV", task: task(1), limit: "retries", at: ago(1), ending: "crashed: exit 3" }];
    const [need] = listNeeds(withTeam({ tended: ["DEV"], limits }), NOW);
    expect(need).toMatchObject({
      reason: "DEV is out of retries on 001 “Retry”",
      detail: "Its last turn crashed: exit 3",
    });
    expect(need?.actions[0]?.line).toBe("holdpoint team retry TASK-20260805-001");
  });
});
