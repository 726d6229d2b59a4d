import { expect, test } from "./dashboard";
import { writeTask } from "./tasks";

const MAX_DRAWN = 40;

test("a long column draws only what is in view, and gives its true total", async ({ project, dashboard, page }) => {
  const oldest = writeTask(project, "inbox", 1, "Task 1");
  for (let number = 2; number <= 900; number++) writeTask(project, "inbox", number, `Task ${number}`);
  await dashboard.open(project);

  await expect(dashboard.column("inbox").getByRole("heading")).toHaveText("Inbox 900");
  await expect(dashboard.cards("inbox").first()).toContainText("Task 900");
  expect(await dashboard.cards("inbox").count()).toBeLessThan(MAX_DRAWN);

  await page.goto(new URL(`?task=${oldest.id}`, page.url()).href);
  await expect(dashboard.card(oldest.id, "inbox")).toBeInViewport();
  expect(await dashboard.cards("inbox").count()).toBeLessThan(MAX_DRAWN);
});
