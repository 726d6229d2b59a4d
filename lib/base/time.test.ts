import { expect, test } from "vitest";
import { timeTyped } from "./time";

const wednesday = new Date(2026, 7, 5, 13, 0);

test.each([
  ["2h", 5, 11, 0],
  ["2 Hours ago", 5, 11, 0],
  ["1h30m", 5, 11, 30],
  ["an hour ago", 5, 12, 0],
  ["today", 5, 0, 0],
  ["Yesterday", 4, 0, 0],
  ["yesterday at 5pm", 4, 17, 0],
  ["9:15", 5, 9, 15],
  ["12am", 5, 0, 0],
  ["18:00", 4, 18, 0],
  ["mon", 3, 0, 0],
  ["last wednesday", -2, 0, 0],
  ["2026/8/1 9:30", 1, 9, 30],
  ["2026年8月1日", 1, 0, 0],
])("%s", (typed, day, hour, minute) => {
  expect(timeTyped(typed, wednesday)).toBe(new Date(2026, 7, day, hour, minute).toISOString());
});

test.each(["", "2", "soon", "25:00", "13pm", "2 months", "01/02/2026"])("%j is refused", (typed) => {
  expect(() => timeTyped(typed, wednesday)).toThrow("is not a time");
});
