import { afterEach, expect, test, vi } from "vitest";
import { testFolder } from "@/server/system/test-folder";
import { fingerprint } from "./certificate";

afterEach(() => vi.useRealTimers());

test("the certificate is kept, and replaced before it expires", () => {
  vi.stubEnv("XDG_STATE_HOME", testFolder({ "holdpoint/certificate.pem": "damaged" }));
  vi.useFakeTimers({ toFake: ["Date"] });
  const afterDays = (days) => (vi.setSystemTime(Date.now() + days * 86_400_000), fingerprint());
  const first = fingerprint();
  expect(afterDays(700)).toBe(first);
  const second = afterDays(100);
  expect(second).not.toBe(first);
  expect(afterDays(100)).toBe(second);
}, 30_000);
