import { expect, test } from "vitest";
import { COMMANDS } from "./table";
import { describeFaults, plainFault } from "@/lib/base/invalid";

test.each([
  ["activity", { until: "2h" }, "until: must be a UTC time, such as 2026-08-05T13:00:00Z"],
  ["activity", { limit: Number.NaN }, "limit: must be a number"],
  ["init", { fcop: 5 }, "fcop: must be one of 3, 4."],
] as const)("%s says what to give in place of %o", (name, input, fault) => {
  const { error } = COMMANDS[name].input.safeParse(input, { error: plainFault });
  expect(error && describeFaults(error)).toBe(fault);
});
