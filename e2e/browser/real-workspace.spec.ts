import fs from "node:fs";
import { needsSharedData } from "@/e2e/support/fixtures";
import type { Sandbox } from "@/e2e/support/sandbox";
import { expect, test } from "./dashboard";

function everyFileOf(sandbox: Sandbox): Record<string, unknown> {
  const files = fs.readdirSync(sandbox.root, { recursive: true, encoding: "utf8" });
  return Object.fromEntries(
    files.map((file) => {
      const stats = fs.statSync(sandbox.path(file));
      return [file, { modified: stats.mtimeMs, text: stats.isFile() && sandbox.read(file) }];
    }),
  );
}

test("FCoP's own workspace shows in full, read-only, and viewing it changes no file", async ({
  folder,
  dashboard,
  page,
}) => {
  needsSharedData();
  folder.copyShared("fcop-3/fcop-self");
  const before = everyFileOf(folder);
  const server = await dashboard.open(folder);

  await expect(page.locator("[data-stage] h2")).toHaveText(["Inbox 1", "Active 0", "Review 0", "Done 0", "Archive 65"]);
  await expect(page.getByRole("banner")).toContainText("Read-only");
  await expect(dashboard.card("TASK-20260524-007", "inbox")).toHaveAttribute("aria-current", "true");
  await expect(dashboard.button("Block…")).toHaveCount(0);

  await dashboard
    .cards("archive")
    .filter({ hasText: /\p{Script=Han}/u })
    .first()
    .click();
  await expect(dashboard.title).toHaveText(/\p{Script=Han}/u);
  await expect(dashboard.standing("stage")).toContainText("Archive");
  await expect(dashboard.standing("acceptance")).toContainText("Never judged");
  await page.getByRole("tab", { name: "Task" }).click();
  await expect(page.getByRole("tabpanel").locator(".markdown")).not.toBeEmpty();

  await server.stop();
  expect(everyFileOf(folder)).toEqual(before);
});
