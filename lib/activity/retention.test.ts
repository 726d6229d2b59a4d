import { expect, test } from "vitest";
import type { AgentEvent } from "./event";
import { LATEST_HELD, spareAmong } from "./retention";

const shell = { kind: "shell", command: "npm test", exit: { kind: "code", code: 0 } };
const edit = (path: string) => ({ kind: "edit", path });

/** The positions of those that may go, once enough later events have come. */
function spare(details: object[], isOpen = false) {
  const later = Array.from({ length: LATEST_HELD }, () => ({ kind: "read", path: "a", agent: "other" }));
  const events = [...details, ...later].map((detail, id) => ({ id: `${id}`, at: "", agent: "dev", ...detail }));
  return spareAmong(events as AgentEvent[], () => isOpen)
    .map(({ id }) => Number(id))
    .reverse();
}

test("an open task keeps all that evidence reads", () => {
  const read = [shell, edit("a"), { kind: "turn_end", text: "Done" }, { kind: "subagent_end", text: "Done" }];
  expect(spare([...read, ...read], true)).toEqual([]);
  expect(spare([...read, ...read])).toEqual([0, 1, 2, 3]);
});

test("each agent's latest edit of each file stays", () => {
  expect(spare([edit("a"), edit("b"), { ...edit("a"), agent: "qa" }, edit("a")])).toEqual([0]);
});

test("commits, unfinished calls, a check's latest run and envelope edits stay", () => {
  const envelope = edit("fcop/reports/REPORT-1.md");
  const unfinished = [
    { ...shell, exit: { kind: "running" } },
    { kind: "tool", name: "Task", pending: true },
  ];
  const kept = [{ ...shell, commit: "abc" }, ...unfinished, { ...shell, contentAfter: "x" }, envelope, envelope];
  expect(spare([shell, ...kept, shell, { kind: "tool", name: "Task" }])).toEqual([0]);
});
