import { expect, test } from "vitest";
import { isOnSite } from "@/lib/base/sites";
import { settingsSchema } from "@/lib/settings/settings";
import { checkDuty } from "@/lib/sharing/leases/duties";
import { leaseBreaches } from "./lease-breaches";

const lease = (name, kind = "path") => ({ name, kind, holder: "dev", seat: "DEV", note: "", since: "" });
const NOTHING = { reads: [], writes: [], discards: [], addresses: [], duties: [] };

function breaches(reading, { agent = "qa", leases = [lease("src/**/*.ts")], settings = {} } = {}) {
  const actor = { agent, seat: agent.toUpperCase() };
  return leaseBreaches({ kind: "shell", command: "" }, { ...NOTHING, ...reading }, actor, leases, settings);
}

test.each([
  [{ writes: [{ path: "src/a.ts", how: "edit" }] }, 1],
  [{ writes: [{ path: "src/*", how: "edit" }] }, 1],
  [{ writes: [{ path: "src", how: "delete" }] }, 1],
  [{ discards: ["."] }, 1],
  [{ writes: [{ path: "src/a.css", how: "delete" }] }, 0],
  [{ writes: [{ path: "/src/a.ts", how: "replace" }] }, 0],
  [{ reads: ["src/a.ts"] }, 0],
])("%j breaches %i of another's leases, and none of one's own", (reading, expected) => {
  expect(breaches(reading)).toHaveLength(expected);
  expect(breaches(reading, { agent: "dev" })).toEqual([]);
});

test("a resource with only addresses must be held to reach them", () => {
  const settings = { resources: { staging: { addresses: ["staging.example.com"] } } };
  const reading = { addresses: ["https://staging.example.com/a", "https://staging.example.com/b"] };
  const leases = [lease("staging", "resource")];
  expect(breaches(reading, { settings })).toEqual([
    { kind: "resource", reason: expect.stringContaining("holdpoint lease take staging") },
  ]);
  expect(breaches(reading, { settings, leases })[0].reason).toContain("leased to DEV");
  expect(breaches(reading, { settings, leases, agent: "dev" })).toEqual([]);
});

test.each([
  ["https://PORTAL.example.com./a", "portal.example.com", true],
  ["portal.example.com/a", "https://portal.example.com/", true],
  ["https://portal.example.com.example.org/", "portal.example.com", false],
  ["https://portal.example.com@example.org/", "portal.example.com", false],
  ["https://a.b.example.com", "*.example.com", true],
  ["https://example.com", "*.example.com", false],
  ["https://example.com/admin/users", "example.com/admin/*", true],
  ["https://example.com/administer", "example.com/admin", false],
  ["https://example.com", "example.com:443", true],
  ["http://example.com:3001", "example.com:3000", false],
])("%s on %s is %s", (address, site, expected) => {
  expect(isOnSite(address, site)).toBe(expected);
});

test("a site that could never match is refused in the settings", () => {
  const { error } = settingsSchema.safeParse({ resources: { portal: { addresses: "portal.*.com" } } });
  expect(error.issues[0].message).toContain("must be a host");
});

test("a duty is its seat's and ADMIN's, and others are told to hand off", () => {
  const settings = settingsSchema.parse({ duties: { Publishing: "ops" } });
  for (const seat of ["OPS", "ADMIN"]) expect(() => checkDuty("publishing", { seat }, settings)).not.toThrow();
  expect(() => checkDuty("triage", { seat: "QA" }, settings)).not.toThrow();
  expect(() => checkDuty("publishing", { seat: "OPS.2" }, settings)).toThrow(
    expect.objectContaining({ code: "not_your_duty" }),
  );
  expect(breaches({ duties: ["publishing"] }, { settings })).toEqual([
    { kind: "duty", reason: expect.stringContaining("holdpoint handoff send --to OPS --topic publishing") },
  ]);
});
