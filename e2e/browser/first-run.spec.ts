import { GREEN, shop, SOURCE, source } from "../proof/shop";
import { Agent } from "../sessions/agent";
import { expect, test } from "./dashboard";

test("the guide ticks each step as it happens, and then goes away @journey", async ({ folder, dashboard, page }) => {
  await folder.sh("git init -q && holdpoint init --yes");
  await dashboard.open(folder);
  const guide = page.getByRole("region", { name: "Getting started" });
  await guide.getByRole("radio", { name: "Claude" }).click();
  await expect(guide).toContainText("holdpoint connect claude");

  await folder.sh("holdpoint connect claude --yes");
  await expect(guide).toContainText("no event has come yet");
  await expect(guide).toContainText("0 of 3 done");
  await folder.hook("solo", { kind: "session_start" });
  await expect(guide).toContainText("1 of 3 done");
  await guide.getByRole("button", { name: /^Or seat .* as DEV/ }).click();
  await expect(guide).toContainText("2 of 3 done");

  await dashboard.button("Write a task").click();
  await page.keyboard.type("Say hello");
  await dashboard.button("Create task").click();
  await expect(dashboard.title).toHaveText("Say hello");
  await expect(guide).toHaveCount(0);
});

test("a seat for an agent that never ran ticks nothing, and a hidden guide stays hidden", async ({
  project,
  dashboard,
  page,
}) => {
  await dashboard.open(project);
  await expect(page.getByText("0 of 3 done")).toBeVisible();
  await dashboard.button("Hide the guide").click();
  await page.reload();
  await expect(page.getByText("holdpoint init --sessions")).toBeVisible();
  await expect(page.getByText("Getting started")).toHaveCount(0);
});

test("with one click in the guide, a prompt is a task and the guide is done", async ({ folder, dashboard, page }) => {
  await shop(folder, GREEN);
  await folder.sh("holdpoint init --yes");
  await dashboard.open(folder);
  const guide = page.getByRole("region", { name: "Getting started" });
  await dashboard.button("Turn on").click();
  await expect(guide).toContainText("Each prompt that edits a file becomes a task");

  const agent = new Agent(folder);
  await agent.prompt("Add tax");
  await agent.write(source(SOURCE.total, SOURCE.discount, SOURCE.tax));
  await expect(dashboard.title).toHaveText("Add tax");
  await expect(guide).toHaveCount(0);
});
