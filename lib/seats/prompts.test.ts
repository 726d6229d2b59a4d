import { expect, test } from "vitest";
import { Activity } from "@/lib/activity/activity";
import { doingAfter } from "./doing";
import { answeredPrompts, findAskedCommand } from "./prompts";

const shell = (command) => ({ kind: "shell", command, exit: { kind: "running" } });
const request = { kind: "waiting", text: "Asks to use Bash: npm test -- 'a b'" };
const notice = { kind: "waiting", text: "It needs your permission" };
const [asked, wrapped] = [shell("npm test -- 'a b'"), `bash -c eval 'npm test -- '"'"'a b'"'"''`];

test.each([
  ["its command has started", [asked, request, notice], wrapped, 60_000, false],
  ["a notice is about the only call", [asked, notice], wrapped, 60_000, false],
  ["another command has started", [asked, shell("ls"), request], "bash -c ls", 60_000, true],
  ["a notice may be about either call", [shell("ls"), asked, notice], wrapped, 60_000, true],
  ["the same command ran before", [asked, request], wrapped, -60_000, true],
  ["only the hook runs", [shell("sh"), notice], "sh -c holdpoint hook gemini", 60_000, true],
])("a prompt where %s", (_, events, commandLine, startedMs, isOpen) => {
  const activity = new Activity(events.map((event, id) => ({ id, at: new Date(id).toJSON(), agent: "a", ...event })));
  const found = findAskedCommand(activity.by("a"));
  for (const event of found ? answeredPrompts(found, [{ commandLine, startedMs }]) : []) activity.apply(event);
  expect(doingAfter(activity.by("a")).asks !== null).toBe(isOpen);
});
