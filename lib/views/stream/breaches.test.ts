import { expect, test } from "vitest";
import { shortenEvent } from "./stream";
import type { StreamEvent } from "@/lib/activity/event";
import { isProblem, passes } from "@/lib/activity/filter";

const call = (guard?: object) =>
  ({ kind: "shell", command: "git push", exit: { kind: "code", code: 0 }, guard }) as StreamEvent;

test("a breach is a problem, even where the command succeeded", () => {
  const outcomes = ["allowed", "approved", "observed", "denied"];
  expect(outcomes.filter((outcome) => isProblem(call({ outcome })))).toEqual(["observed", "denied"]);
});

test("a call is found by its colour and its reasons, and one without a verdict has no colour", () => {
  const red = call({ colour: "red", breaches: [{ reason: "Ask ADMIN first." }] });
  expect(passes(red, { colour: "red", search: "admin" })).toBe(true);
  expect(passes(red, { colour: "green" })).toBe(false);
  expect(passes(call(), { colour: "unknown" })).toBe(false);
});

test("a summary keeps the verdict without its diff, and leaves the event whole", () => {
  const event = call({ colour: "yellow", diff: "+a" });
  expect(shortenEvent(event).guard).toEqual({ colour: "yellow" });
  expect(event.guard?.diff).toBe("+a");
});
