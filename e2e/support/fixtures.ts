import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test as base } from "@playwright/test";
import { Sandbox, SHARED_DATA } from "./sandbox";

export { expect } from "@playwright/test";

export const test = base.extend<{ fcop: 3 | 4; folder: Sandbox; project: Sandbox }>({
  /** The version of FCoP that `project` uses. */
  fcop: [3, { option: true }],
  /** An empty folder. */
  folder: async ({}, provide) => {
    const sandbox = new Sandbox(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-test-"))));
    await provide(sandbox);
    await sandbox.dispose();
  },
  /** A git repository with a workspace, and the agents pm, dev and qa in their seats. */
  project: async ({ folder, fcop }, provide) => {
    await folder.setUp(undefined, fcop);
    await provide(folder);
  },
});

export function needsSharedData() {
  test.skip(!fs.existsSync(SHARED_DATA), "The real workspaces in ../shared/data are absent");
}
