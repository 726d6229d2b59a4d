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
  await guide.getByRole("button", { name: /^Seat .* as DEV/ }).click();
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
  await expect(page.getByText("holdpoint task new")).toBeVisible();
  await expect(page.getByText("Getting started")).toHaveCount(0);
});
