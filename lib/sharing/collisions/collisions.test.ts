import { expect, test } from "vitest";
import type { StreamEvent } from "@/lib/activity/event";
import { findCollisions } from "./collisions";

const at = (minute: number) => new Date(minute * 60_000).toISOString();
const event = (agent: string, minute: number, detail: object) =>
  ({ id: `${minute}`, at: at(minute), agent, seat: null, task: null, worktree: "/w", ...detail }) as StreamEvent;
const edit = (agent: string, minute: number, more = {}) =>
  event(agent, minute, { kind: "edit", path: "a.ts", ...more });
const commit = (minute: number, more = {}) => ({ worktree: "/w", at: at(minute), paths: ["a.ts"], ...more });
const shell = (outcome: string, exit = "code") =>
  event("b", 2, { kind: "shell", exit: { kind: exit }, guard: { outcome, paths: ["a.ts"] } });

test("a collision says who wrote, when, and which commit took it", () => {
  expect(findCollisions([edit("a", 1), edit("b", 2), edit("a", 3), edit("b", 9)], [commit(5)])).toEqual([
    {
      worktree: "/w",
      path: "a.ts",
      at: at(2),
      committedAt: at(5),
      editors: [
        { agent: "a", seat: null, from: at(1), to: at(3), events: ["a 1", "a 3"] },
        { agent: "b", seat: null, from: at(2), to: at(2), events: ["b 2"] },
      ],
    },
  ]);
});

test.each([
  ["writes it through a shell", [shell("observed")], []],
  ["follows a commit of another file", [edit("b", 3)], [commit(2, { paths: ["b.ts"] })]],
  ["follows a commit in another worktree", [edit("b", 3)], [commit(2, { worktree: "/x" })]],
  ["comes late, while the first is still busy", [event("a", 25, { kind: "message" }), edit("b", 50)], []],
  ["comes late, and the first returns to the file", [edit("b", 90), edit("a", 200)], []],
])("a second agent collides when it %s", (_, later, commits) => {
  expect(findCollisions([edit("a", 1), ...later], commits)).toHaveLength(1);
});

test.each([
  ["is the same agent", [edit("a", 2)], []],
  ["is of another file", [edit("b", 2, { path: "b.ts" })], []],
  ["is in another worktree", [edit("b", 2, { worktree: "/x" })], []],
  ["follows a commit", [edit("b", 3)], [commit(2)]],
  ["follows the first agent's end", [event("a", 2, { kind: "session_end" }), edit("b", 3)], []],
  ["follows a long silence", [edit("b", 32)], []],
  ["was denied", [shell("denied")], []],
  ["never ran", [shell("allowed", "not_run")], []],
  ["is pending", [event("b", 2, { kind: "tool", pending: true, guard: { outcome: "allowed", paths: ["a.ts"] } })], []],
])("a second edit is no collision when it %s", (_, later, commits) => {
  expect(findCollisions([edit("a", 1), ...later], commits)).toEqual([]);
});
