import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { root } from "../scripts/steps.mjs";
import { startServer } from "./processes.mjs";
import { writeWorkspace } from "./workspace.mjs";

export const PROGRAM = path.join(root, "dist/holdpoint.cjs");

export function command(...args) {
  return [process.execPath, PROGRAM, ...args];
}

export const holdpoint = {
  name: "Holdpoint",
  titles: "[data-task] span",
  write: (folder, tasks) => writeWorkspace(folder, { tasks }),
  list(workspace) {
    dropCaches(workspace);
    return cached.list();
  },
  serve(workspace) {
    dropCaches(workspace);
    return cached.serve(workspace);
  },
  /** Only the cards in view are drawn, so the columns' totals must be right when the clock stops. */
  verify(_page, { totals }, sighting) {
    for (const [stage, total] of Object.entries(totals)) {
      assert.equal(sighting.totals[stage], total, `The ${stage} column said ${sighting.totals[stage]}, not ${total}.`);
    }
  },
};

/** The same, with the caches that its last run left. */
export const cached = {
  ...holdpoint,
  name: "Holdpoint, cached",
  list: () => command("task", "list"),
  serve: ({ folder }) => startServer(command("serve", "--port", "0", "--no-open", "--json"), folder),
};

function dropCaches({ folder }) {
  fs.rmSync(path.join(folder, ".holdpoint/cache"), { recursive: true, force: true });
}
