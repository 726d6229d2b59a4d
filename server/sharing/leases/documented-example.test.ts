import fs from "node:fs";
import yaml from "yaml";
import { expect, test } from "vitest";
import { leaseBreaches } from "@/lib/guard/policy/lease-breaches";
import { readAction } from "@/lib/guard/policy/read-action";
import { settingsSchema } from "@/lib/settings/settings";

const page = fs.readFileSync("docs/sharing.md", "utf8");
const settings = settingsSchema.parse(yaml.parse(/```yaml(.*?)```/s.exec(page)[1]));
const rows = [
  ["DEV", "mcp__work_browser__navigate", "https://portal.example.com/invoices", "Allowed"],
  ["DEV", "mcp__work_browser__navigate", "https://eu.billing.example.com/", "Allowed"],
  ["DEV", "mcp__work_browser__navigate", "https://news.example.com/", "work-browser may reach only portal.example.com"],
  ["QA", "mcp__work_browser__navigate", "https://portal.example.com/", "work-browser is leased to DEV"],
  ["QA", "mcp__test_browser__navigate", "https://news.example.com/", "Allowed"],
  ["QA", "mcp__test_browser__navigate", "https://portal.example.com/", "is reached only through work-browser"],
  ["DEV", "WebFetch", "https://portal.example.com/", "is reached only through work-browser"],
];
const leases = [
  { name: "work-browser", kind: "resource", holder: "dev", seat: "DEV", note: "", since: "" },
  { name: "test-browser", kind: "resource", holder: "qa", seat: "QA", note: "", since: "" },
];

function judged(seat, action) {
  const reading = readAction(action, { worktree: "/project", cwd: "/project", home: "/home/a" }, settings);
  const breaches = leaseBreaches(action, reading, { agent: seat.toLowerCase(), seat }, leases, settings);
  return { colour: reading.colour, reasons: breaches.map(({ reason }) => reason) };
}

test("each browser reaches the sites that docs/sharing.md says", () => {
  for (const [seat, name, url, answer] of rows) {
    expect(
      judged(seat, { kind: "tool", name, input: JSON.stringify({ url }) }),
      `${seat} ${name} ${url}`,
    ).toMatchObject(
      answer === "Allowed" ? { colour: "yellow", reasons: [] } : { reasons: [expect.stringContaining(answer)] },
    );
  }
});

test("a push by another seat gets the documented answer", () => {
  const push = { kind: "shell", command: "git push" };
  expect(judged("DEV", push).reasons).toEqual([/^Only OPS .*/m.exec(page)[0]]);
  expect(judged("OPS", push).reasons).toEqual([]);
});
