import { afterEach, expect, test, vi } from "vitest";
import { testFolder } from "@/server/system/test-folder";
import { announce } from "./foreground";

afterEach(() => vi.restoreAllMocks());

test("an address on a network comes with the fingerprint of its certificate", async () => {
  vi.stubEnv("XDG_STATE_HOME", testFolder({}));
  vi.spyOn(console, "log").mockReturnValue();
  const warn = vi.spyOn(console, "error").mockReturnValue();
  await announce("https://127.0.0.2:1/", "", { hostname: "127.0.0.2", open: false, json: true });
  expect(warn.mock.calls.join()).toMatch(/fingerprint must be\n(\w\w:){31}/);
});
