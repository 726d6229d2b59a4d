import { expect, test } from "./dashboard";
import { begin, writeTask } from "./tasks";

const MOST_DRAWN = 40;

function messages(from: number, to: number): object[] {
  return Array.from({ length: to - from + 1 }, (_, index) => ({ kind: "message", text: `Step ${from + index}.` }));
}

test("a long column draws only what is in view, and gives its true total", async ({ project, dashboard, page }) => {
  const oldest = writeTask(project, "inbox", 1, "Task 1");
  for (let number = 2; number <= 900; number++) writeTask(project, "inbox", number, `Task ${number}`);
  await dashboard.open(project);

  await expect(dashboard.column("inbox").getByRole("heading")).toHaveText("Inbox 900");
  await expect(dashboard.cards("inbox").first()).toContainText("Task 900");
  expect(await dashboard.cards("inbox").count()).toBeLessThan(MOST_DRAWN);

  await page.goto(new URL(`?task=${oldest.id}`, page.url()).href);
  await expect(dashboard.card(oldest.id, "inbox")).toBeInViewport();
  expect(await dashboard.cards("inbox").count()).toBeLessThan(MOST_DRAWN);
});

test("the stream follows its end until the reader leaves it, and reaches back", async ({
  project,
  dashboard,
  page,
}) => {
  await project.hook("dev", ...messages(1, 600));
  await dashboard.open(project);
  await expect(dashboard.event("Step 600.")).toBeInViewport();
  expect(await dashboard.event("Step").count()).toBeLessThan(MOST_DRAWN);

  await project.hook("dev", ...messages(601, 601));
  await expect(dashboard.event("Step 601.")).toBeInViewport();

  await dashboard.event("Step 601.").hover();
  await page.mouse.wheel(0, -600);
  await expect(dashboard.button("Follow")).toBeVisible();
  await project.hook("dev", ...messages(602, 602));
  await expect(dashboard.activity).toContainText("Latest 502 events");
  await expect(dashboard.event("Step 602.")).not.toBeInViewport();

  await dashboard.button("Load earlier").click();
  const everything = (await project.sh("holdpoint activity --json")).split("\n");
  await expect(dashboard.activity.getByText(/^\d+ events$/)).toHaveText(`${everything.length} events`);
  await dashboard.button("Follow").click();
  await expect(dashboard.event("Step 602.")).toBeInViewport();
});

test("the stream narrows to the selected task, and shows a command's output", async ({ project, dashboard, page }) => {
  await begin(project, "Retry webhooks");
  await project.hook("qa", { kind: "message", text: "Waiting for work" });
  await project.run(["exec", "--", "sh", "-c", "echo $((6 * 7)) failed; exit 3"], { as: "dev" });
  await dashboard.open(project);
  await expect(dashboard.event("Waiting for work")).toBeVisible();

  await page.getByRole("radio", { name: "This task" }).click();
  await expect(dashboard.event("Waiting for work")).toHaveCount(0);
  await dashboard.activity.getByText("exit 3", { exact: true }).click();
  await expect(dashboard.activity.locator("pre")).toHaveText("42 failed");
});
