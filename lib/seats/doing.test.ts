import { expect, test } from "vitest";
import { Activity } from "@/lib/activity/activity";
import { doingAfter } from "./doing";

const [prompt, stop, idle] = [{ kind: "prompt" }, { kind: "turn_end" }, { kind: "idle" }];
const asks = { kind: "waiting", text: "May I?" };
const call = { id: "call", kind: "tool", pending: true };
const helper = (event) => ({ ...event, subagent: "helper" });

test.each([
  ["a prompt is open", [call, asks], "asks"],
  ["the call that it asked for has ended", [call, asks, { ...call, pending: false }], "working"],
  ["its prompt was dismissed", [call, asks, idle], "waiting"],
  ["it was interrupted", [call, idle], "waiting"],
  ["a sub-agent goes on while it asks", [asks, helper(call)], "asks"],
  ["a sub-agent asks while it goes on", [helper(asks), call], "asks"],
  ["a sub-agent's prompt was answered", [helper(asks), asks, helper(call)], "working"],
  ["a sub-agent outlasts the turn", [stop, helper(call)], "working"],
  ["that sub-agent has ended", [stop, helper(call), helper({ kind: "subagent_end" })], "waiting"],
  ["it waits for a background task", [{ kind: "message", background: true }, idle], "working"],
  ["it has gone", [asks, { kind: "session_end" }], "ended"],
])("%s", (_, events, expected) => {
  const activity = new Activity([prompt, ...events].map((event, id) => ({ id, at: `${id}`, agent: "dev", ...event })));
  const doing = doingAfter(activity.by("dev"));
  expect(doing.asks ? "asks" : doing.state).toBe(expected);
});
