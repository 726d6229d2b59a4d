import { afterEach, expect, test, vi } from "vitest";
import { announce } from "./foreground";

afterEach(() => vi.restoreAllMocks());

test.each([false, true])("the network warning advises --read-only only where it is off (on: %s)", async (readOnly) => {
  vi.spyOn(console, "log").mockReturnValue();
  const warn = vi.spyOn(console, "error").mockReturnValue();
  await announce("http://127.0.0.2:1/", "", { hostname: "127.0.0.2", readOnly, open: false, json: true });
  const warning = warn.mock.calls.join();
  expect(warning).toContain("plain HTTP");
  expect(warning.includes("add --read-only")).toBe(!readOnly);
});
