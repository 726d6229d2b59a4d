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
