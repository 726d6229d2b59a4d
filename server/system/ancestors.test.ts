import { afterEach, expect, test, vi } from "vitest";
import { ancestors, hasEnded } from "./ancestors";

afterEach(() => vi.restoreAllMocks());

test("`ps`, which is asked where there is no /proc, tells of the same processes", () => {
  const describe = () => ancestors().map(({ key, commandLine }) => [Number.parseInt(key), commandLine.split(/\s/)[0]]);
  const usual = describe();
  vi.spyOn(process, "platform", "get").mockReturnValue("darwin");

  expect(describe()).toEqual(usual);
  expect(hasEnded(ancestors()[0].key)).toBe(false);
  expect(hasEnded(`${process.ppid} Thu Jan 1 00:00:00 1970`)).toBe(true);
});
