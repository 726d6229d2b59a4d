import fs from "node:fs";
import { test as base } from "@playwright/test";
import { SHARED_DATA, temporaryFolder } from "./places";
import { Sandbox } from "./sandbox";
import { fromTemplate, removeTemplates } from "./templates";
import { WarmProcesses } from "./warm";

export { expect } from "@playwright/test";

export const test = base.extend<{ fcop: 3 | 4; folder: Sandbox; project: Sandbox }, { warm?: WarmProcesses }>({
  warm: [
    async ({}, provide) => {
      const warm = process.env.COLD ? undefined : new WarmProcesses();
      await provide(warm);
      await warm?.dispose();
      removeTemplates();
    },
    { scope: "worker" },
  ],
  /** The version of FCoP that `project` uses. */
  fcop: [3, { option: true }],
  /** An empty folder. */
  folder: async ({ warm }, provide) => {
    const sandbox = new Sandbox(temporaryFolder(), warm);
    await provide(sandbox);
    await sandbox.dispose();
  },
  /** A git repository with a workspace, and the agents pm, dev and qa in their seats. */
  project: async ({ folder, fcop }, provide) => {
    await fromTemplate(folder, { fcop }, () => folder.setUp(undefined, fcop));
    await provide(folder);
  },
});

export function needsSharedData() {
  test.skip(!fs.existsSync(SHARED_DATA), "The real workspaces in ../shared/data are absent");
}
