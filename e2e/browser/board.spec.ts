import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./dashboard";
import { begin, dispatch, writeTask } from "./tasks";

async function lift(page: Page, card: Locator): Promise<void> {
  await card.hover({ position: { x: 20, y: 10 } });
  await page.mouse.down();
  await card.hover({ position: { x: 40, y: 30 }, force: true });
}

async function drag(page: Page, card: Locator, target: Locator): Promise<void> {
  await lift(page, card);
  await expect(page.locator("[data-dragged]")).toBeVisible();
  const { x, y, width, height } = (await target.boundingBox())!;
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await expect(page.locator("[data-dragged] > span")).toHaveCount(3);
  await page.mouse.up();
}

test("filters, layout and order stay in the address, through a family's links", async ({
  project,
  dashboard,
  page,
}) => {
  const parent = await begin(project, "重构调度器", "--priority", "P0");
  await dispatch(project, "Add retries", "--parent", parent.id);
  const dropped = await dispatch(project, "Not needed");
  await project.json(["task", "cancel", dropped.id, "-m", "Obsolete"]);
  writeTask(project, "archive", 9, "Zipped away");
  await dashboard.open(project);
  const board = page.getByRole("region", { name: "Board" });
  const tasks = board.locator("[data-task]");

  await board.getByLabel("With priority").selectOption("P0");
  await expect(board.locator("[data-task-count]")).toHaveText("1 of 3 tasks");
  await expect(dashboard.column("inbox").getByRole("heading")).toHaveText("Inbox 0 of 1");
  await dashboard.panel.getByRole("list", { name: "Subtasks" }).getByRole("link").click();
  await expect(dashboard.title).toHaveText("Add retries");
  await dashboard.panel.locator("[data-parent]").getByRole("link").click();
  await page.reload();
  await expect(dashboard.title).toHaveText("重构调度器");
  await expect(tasks).toHaveCount(1);

  await dashboard.button("Reset filters").click();
  await board.getByRole("radio", { name: "List" }).click();
  await dashboard.button("Sort by stage").click();
  await tasks.first().click();
  await page.reload();
  await expect(tasks).toContainText(["Add retries", "重构调度器", "Zipped away"]);

  await dashboard.button("+1 cancelled").click();
  await expect(tasks).toHaveText([/Not needed/]);
  await board.getByLabel("Tasks to show").selectOption("archive");
  await expect(tasks).toHaveText([/Zipped away/]);
});

test("a drop opens the matching form, and moves nothing by itself @journey", async ({ project, dashboard, page }) => {
  const { id } = await begin(project, "Retry webhooks");
  const waiting = await dispatch(project, "Not begun");
  const done = writeTask(project, "done", 7, "Long over");
  await dashboard.open(project);

  await drag(page, dashboard.card(waiting.id, "inbox"), dashboard.column("done"));
  await expect(page.getByRole("alert").filter({ hasText: "leaves Inbox when DEV claims it" })).toBeVisible();

  await drag(page, dashboard.card(id, "active"), dashboard.column("review"));
  await expect(dashboard.button("Override and release 001")).toBeDisabled();
  expect(await project.json(["judgments"])).toEqual([]);
  await dashboard.submit("Checked by hand");
  await expect(dashboard.card(id, "review")).toBeVisible();

  await drag(page, dashboard.card(done.id, "done"), page.locator("[data-tray]"));
  await dashboard.button("Archive 007").click();
  await expect(dashboard.card(done.id, "archive")).toBeVisible();
});

test("keys reach cards that are not yet drawn, and a read-only board drags nothing", async ({
  project,
  dashboard,
  page,
}) => {
  for (let number = 1; number <= 200; number++) writeTask(project, "inbox", number, `Task ${number}`);
  writeTask(project, "done", 201, "Task 201");
  await dashboard.open(project, ["--port", "0", "--read-only"]);
  await dashboard.cards("inbox").first().click();

  async function press(key: string, number: number): Promise<void> {
    await page.keyboard.press(key);
    await expect(dashboard.title).toHaveText(`Task ${number}`);
    await expect(page.locator("[data-task]:focus")).toContainText(`Task ${number}`);
  }
  await press("j", 199);
  await press("End", 1);
  await press("ArrowUp", 2);
  await press("ArrowRight", 201);
  await press("k", 1);

  await lift(page, page.locator("[data-task]:focus"));
  await expect(page.locator("[data-dragged]")).toHaveCount(0);
  await page.mouse.up();

  await page.keyboard.press("v");
  await press("Home", 201);
  await press("ArrowDown", 200);
});
