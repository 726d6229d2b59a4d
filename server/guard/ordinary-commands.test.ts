import fs from "node:fs";
import { expect, test } from "vitest";
import { findBreaches, needsApproval } from "@/lib/guard/policy/breaches";
import { settingsSchema } from "@/lib/settings/settings";
import { readAction } from "@/lib/guard/policy/read-action";
import { NO_DISK } from "@/lib/guard/policy/tally";

const folders = { worktree: "/home/dev/shop", cwd: "/home/dev/shop", home: "/home/dev" };
const assignment = { agent: "guest", seat: null, task: null };
const settings = settingsSchema.parse({ guard: "enforce" });
const disk = { ...NO_DISK, exists: (path) => /node_modules\/\.bin\/(madge|changeset|expo|nest)$/.test(path) };

test("a day's ordinary commands, as a model listed them, are all let through", () => {
  const commands = fs
    .readFileSync(new URL("ordinary-commands.txt", import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/);
  const denied = commands.flatMap((command) => {
    const action = { kind: "shell", command } as const;
    const reading = readAction(action, folders, settings, disk);
    const breaches = findBreaches({ action, reading, assignment, leases: [], settings, stale: [] });
    return needsApproval(reading) || breaches.length > 0 ? [`${command}: ${breaches[0]?.kind ?? reading.rule}`] : [];
  });
  expect(commands.length).toBeGreaterThan(300);
  expect(denied).toEqual([]);
});

test.each([
  "git bisect run git push",
  "git bisect run npm run db:reset",
  "hyperfine --prepare 'git push' ls",
  "hyperfine '--prepare=git push' ls",
  "hyperfine 'echo > /etc/hosts'",
  "hyperfine \"hyperfine 'git push'\"",
  "npm publish --dry-run=false",
  "npm publish --dry-run false",
  "npm publish --tag --dry-run",
  "kubectl apply --dry-run=none -f k8s",
  "aws secretsmanager get-secret-value",
  "aws s3 rm ls",
  "psql -c 'EXPLAIN ANALYZE UPDATE orders SET paid = true'",
  "psql -c 'EXPLAIN (ANALYZE) UPDATE orders SET paid = true'",
  "source ~/Downloads/nvm.sh",
])("%s looks like one of them, and needs approval", (command) => {
  expect(needsApproval(readAction({ kind: "shell", command }, folders, settings, disk))).toBe(true);
});

test.each(
  `ReadMcpResourceDirTool RefreshMcpTools ReportFindings CronList ScheduleWakeup ReadNotifications tracker_create_task
  tracker_update_task tracker_add_dependency tracker_visualize read_background_output`.split(/\s+/),
)("the tool %s changes no file", (name) => {
  expect(readAction({ kind: "tool", name, input: "{}" }, folders, settings, disk).colour).toBe("green");
});
