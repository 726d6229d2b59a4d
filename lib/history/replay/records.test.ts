import { expect, test } from "vitest";
import { Activity } from "@/lib/activity/activity";
import { DAY_MS } from "@/lib/base/duration";
import { Envelopes } from "@/lib/fcop/envelopes";
import { Ledger } from "@/lib/ledger/ledger";
import { recordsSince } from "./records";

const nameOf = (number) => `TASK-20260101-${number}`;
const dayOf = (number) => new Date(number * DAY_MS).toISOString();
const by = { agent: "ADMIN", seat: "ADMIN" };

/** One task a day. The first is still open, and the last waited for the second. */
function workspaceOf(days) {
  const numbers = Array.from({ length: days }, (_, index) => index + 1);
  const tasks = numbers.map((number) => {
    const name = nameOf(number);
    const stage = number === 1 ? "inbox" : "done";
    return { type: "TASK", id: name, name, path: `${name}.md`, stage, modifiedAt: dayOf(number), transitions: [] };
  });
  const created = numbers.map((number) => {
    const after = number === days ? [nameOf(2)] : [];
    return { type: "task_created", task: nameOf(number), at: dayOf(number), by, contract: null, after, tips: [] };
  });
  const ledger = new Ledger([{ type: "seat_assigned", seat: "DEV", agent: "dev", at: dayOf(0), by }, ...created]);
  return { envelopes: new Envelopes(tasks), ledger, activity: new Activity() };
}

test("after a long past, a span has its own tasks, the open ones, those they wait for, and every seat", () => {
  const { envelopes, entries, lacksEarlierTasks } = recordsSince(workspaceOf(1000), dayOf(990));
  const names = envelopes.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining([1, 2, 990, 1000].map(nameOf)));
  expect(names.length).toBeLessThan(120);
  expect(new Set(entries.map(({ task, seat }) => task ?? seat))).toEqual(new Set(["DEV", ...names]));
  expect(lacksEarlierTasks).toBe(true);
});

test("after a short one, it has everything", () => {
  const { envelopes, lacksEarlierTasks } = recordsSince(workspaceOf(50), dayOf(49));
  expect([envelopes.length, lacksEarlierTasks]).toEqual([50, undefined]);
});
