import fs from "node:fs";
import { expect, test } from "./dashboard";
import { begin, dispatch, writeTask } from "./tasks";

test("a task that is written, edited, moved and deleted by hand follows along", async ({ project, dashboard }) => {
  await dashboard.open(project);
  await expect(dashboard.page.getByText("No tasks yet")).toBeVisible();

  const { id, path } = writeTask(project, "inbox", 1, "Rotate the logs");
  await expect(dashboard.card(id, "inbox")).toHaveAttribute("data-file", path);

  writeTask(project, "inbox", 1, "Rotate the staging logs");
  await expect(dashboard.title).toHaveText("Rotate the staging logs");

  const moved = path.replace("inbox", "active");
  fs.renameSync(project.path(path), project.path(moved));
  await expect(dashboard.card(id, "active")).toHaveAttribute("data-file", moved);
  await expect(dashboard.cards("inbox")).toHaveCount(0);
  await expect(dashboard.standing("stage")).toContainText("Active");

  fs.rmSync(project.path(moved));
  await expect(dashboard.cards("active")).toHaveCount(0);
  await expect(dashboard.page.getByText("No such task")).toBeVisible();
});

test("a commit changes the evidence", async ({ project, dashboard }) => {
  await begin(project, "Paginate the history", "--untouched", "db/**");
  await dashboard.open(project);
  await dashboard.expectFacts({ commit: "failed", untouched: "met" });

  const hash = await project.commit({ "db/schema.sql": "-- changed\n" });
  await dashboard.expectFacts({ commit: "met", untouched: "failed" });
  await expect(dashboard.fact("untouched").locator("code").first()).toHaveText(hash.slice(0, 7));
});

test("broken YAML is a visible problem, and its card stays", async ({ project, dashboard, page }) => {
  const { id, path } = writeTask(project, "inbox", 1, "Fix the login");
  await dashboard.open(project);

  writeTask(project, "inbox", 1, "[never closed");
  await expect(dashboard.card(id, "inbox")).toContainText("1 problem");
  await expect(dashboard.panel.locator("[data-problem=unreadable]")).toContainText(path);
  await page.getByRole("link", { name: "1 problem", exact: true }).click();
  await expect(page.getByRole("region", { name: "Health" })).toContainText(path);

  writeTask(project, "inbox", 1, "Fix the login");
  await expect(page.locator("[data-problem]")).toHaveCount(0);
  await expect(page.getByRole("link", { name: "1 problem", exact: true })).toHaveCount(0);
});

test("a lost connection is obvious, and heals when the server is back @journey", async ({
  project,
  dashboard,
  page,
}) => {
  const first = await begin(project, "Retry webhooks");
  const server = await dashboard.open(project);
  await expect(dashboard.button("Block…")).toBeEnabled();

  await server.stop();
  await expect(page.getByText("Connection lost")).toBeVisible();
  await expect(dashboard.connection).toHaveText("Offline");
  await expect(dashboard.card(first.id, "active")).toBeVisible();
  await expect(dashboard.button("Block…")).toBeDisabled();

  const missed = await dispatch(project, "Sent while the server was off");
  await project.commit({ "src/retry.ts": "export {};\n" });
  await project.serve(["--port", server.port]);
  await expect(dashboard.card(missed.id, "inbox")).toBeVisible();
  await expect(page.getByText("Connection lost")).toHaveCount(0);
  await expect(dashboard.event("Dispatched 002")).toHaveCount(1);
  await dashboard.expectFacts({ commit: "met" });
  await expect(dashboard.button("Block…")).toBeEnabled();
});

test("a page that is no longer let in says what to open, and keeps trying", async ({
  project,
  dashboard,
  page,
  context,
}) => {
  const server = await dashboard.open(project);
  await page.evaluate(() => localStorage.clear());
  await server.stop();
  const { url } = await project.serve(["--port", server.port]);
  const refused = await page.waitForEvent("websocket");
  await page.waitForEvent("websocket", (retry) => retry !== refused);
  await expect(page.getByText("open the address that holdpoint printed")).toBeVisible();

  await (await context.newPage()).goto(url);
  await expect(dashboard.connection).toHaveText("Live");
});
