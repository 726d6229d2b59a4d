import { expect, test } from "./dashboard";
import { begin } from "./tasks";

const MAX_DRAWN = 40;

function steps(from, to, more = (_step) => ({})) {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index).map((step) => ({
    kind: "message",
    text: `Step ${step}.`,
    ...more(step),
  }));
}

const scroller = (dashboard) => dashboard.activity.getByRole("list", { name: "Events" }).locator("..");

test("the stream follows its end until the reader leaves it or pauses", async ({ project, dashboard, page }) => {
  await project.hook("dev", ...steps(1, 100));
  await dashboard.open(project);
  await project.hook("dev", ...steps(101, 101));
  await expect(dashboard.event("Step 101.")).toBeInViewport();
  expect(await dashboard.event("Step").count()).toBeLessThan(MAX_DRAWN);

  await dashboard.event("Step 101.").hover();
  await page.mouse.wheel(0, -600);
  await expect(dashboard.button("Follow")).toBeVisible();
  await project.hook("dev", ...steps(102, 102));
  await expect(dashboard.button("Follow 1 new")).toBeVisible();
  await expect(dashboard.event("Step 102.")).not.toBeInViewport();
  await dashboard.button("Follow 1 new").click();
  await expect(dashboard.event("Step 102.")).toBeInViewport();

  await page.keyboard.press("p");
  // More than the live window holds.
  await project.hook("dev", ...steps(103, 802));
  await expect(dashboard.button("Follow 700 new")).toBeVisible();
  await expect(dashboard.event("Step 102.")).toBeInViewport();
  await page.keyboard.press("p");
  await expect(dashboard.event("Step 802.")).toBeInViewport();
});

test("scrolling back reaches the first event, with no gap or repeat, and holds its place", async ({
  project,
  dashboard,
}) => {
  // Twelve days of history. Steps 400 to 699 share one moment, which is more than a page.
  const hour = (step) => (step >= 400 && step < 700 ? 400 : step) / 4;
  const at = (step) => new Date(Date.UTC(2025, 0, 1) + hour(step) * 3_600_000).toISOString();
  await project.hook("dev", ...steps(1, 1200, (step) => ({ at: at(step) })));
  await dashboard.open(project);
  await dashboard.button("Make the stream taller").click();
  await dashboard.activity.getByLabel("Filter by kind").selectOption("Messages");
  const total = dashboard.activity.locator("[data-count]");
  await expect(total).toHaveText("Latest 199 events");
  await expect(dashboard.event("Step 1200.")).toBeInViewport();

  await scroller(dashboard).evaluate((element) => element.scrollTo(0, 0));
  await expect(total).toHaveText("Latest 398 events");
  await expect(dashboard.event("Step 1002.")).toBeInViewport();
  await expect(dashboard.event("Step 1000.")).not.toBeInViewport();

  await expect(async () => {
    await scroller(dashboard).evaluate((element) => element.scrollTo(0, 0));
    await expect(dashboard.event("Step 1.")).toBeInViewport({ timeout: 300 });
  }).toPass();
  await expect(total).toHaveText("1200 events");
  for (const step of [400, 602, 699]) {
    await scroller(dashboard).evaluate((element, top) => element.scrollTo(0, top), (step - 5) * 24);
    await expect(dashboard.activity.locator(`[aria-posinset="${step}"]`)).toContainText(`Step ${step}.`);
  }
});

test("the stream narrows by task, seat, kind and problems, and shows output on demand @journey", async ({
  project,
  dashboard,
  page,
}) => {
  const events = dashboard.activity.locator("[data-event]");
  await begin(project, "Retry webhooks");
  await project.hook("qa", { kind: "message", text: "Waiting for work" }, { kind: "shell", command: "ls", exit: 0 });
  await project.run(["exec", "--", "sh", "-c", "echo $((6 * 7)) failed; exit 3"], { as: "dev" });
  await dashboard.open(project);

  await dashboard.activity.getByLabel("Filter by seat").selectOption("QA");
  await expect(events).toContainText(["Waiting for work", "ls"]);
  await dashboard.activity.getByLabel("Filter by kind").selectOption("Commands");
  await expect(events).toHaveText([/ls/]);
  await dashboard.button("Problems only").click();
  await expect(dashboard.activity).toContainText("No event matches.");
  await dashboard.activity.getByLabel("Filter by seat").selectOption("");
  await expect(events).toHaveText([/exit 3/]);

  await dashboard.button("Clear").click();
  await expect(dashboard.event("Waiting for work")).toBeVisible();
  await page.getByRole("radio", { name: "This task" }).click();
  await expect(dashboard.event("Waiting for work")).toHaveCount(0);
  await dashboard.activity.getByText("exit 3", { exact: true }).click();
  await expect(dashboard.activity.locator("pre")).toHaveText("42 failed");
});

test("a search finds output, both in old events and in those that arrive", async ({ project, dashboard, page }) => {
  const ran = (command) => ({ kind: "shell", command, exit: 1, output: "Error: 连接 ECONNRESET" });
  await project.hook("dev", { ...ran("make old"), at: "2025-01-01T00:00:00Z" }, ...steps(1, 600));
  await dashboard.open(project);
  await page.keyboard.press("/");
  await page.keyboard.type("连接 econnreset");
  await expect(dashboard.activity.locator("[data-event]")).toHaveText([/make old/]);

  await project.hook("dev", ran("make new"), ...steps(601, 602));
  await expect(dashboard.activity.locator("[data-event]")).toHaveText([/make old/, /make new/]);
});

test("a sub-agent's steps fold away, but for its claim and the count of its problems", async ({
  project,
  dashboard,
}) => {
  const helper = [
    { kind: "subagent_start", text: "Write the observer" },
    { kind: "edit", path: "src/observe.ts" },
    { kind: "shell", command: "npm test" },
    { kind: "subagent_end", text: "All work is complete" },
  ];
  await project.hook("dev", ...helper.map((event) => ({ ...event, subagent: "helper" })));
  await dashboard.open(project);
  await expect(dashboard.event("src/observe.ts")).toHaveAttribute("data-nested", "true");

  await dashboard.button(/2 steps.*1 problem/).click();
  await expect(dashboard.event("src/observe.ts")).toHaveCount(0);
  await expect(dashboard.event("All work is complete")).toContainText("a claim, not a result");
  await dashboard.button(/2 steps/).click();
  await expect(dashboard.event("npm test")).toBeVisible();
});

test("an opened event shows all of a long text, and a time that is a guess is marked", async ({
  project,
  dashboard,
}) => {
  const guessed = { v: 1, id: "a", at: new Date().toISOString(), agent: "dev", approximate: true };
  project.write(
    `.holdpoint/activity/${guessed.at.slice(0, 10)}/dev.jsonl`,
    `${JSON.stringify({ ...guessed, kind: "reasoning", text: `${"Thinking. ".repeat(200)}The end.` })}\n`,
  );
  await dashboard.open(project);
  await expect(dashboard.event("Thinking.")).toContainText("≈");
  await dashboard.event("Thinking.").click();
  await expect(dashboard.event("Thinking.")).toContainText("The end.");
});

test("dragging its edge makes the stream taller, and it still follows", async ({ project, dashboard, page }) => {
  await project.hook("dev", ...steps(1, 100));
  await dashboard.open(project);
  await page.getByRole("separator", { name: "Resize the stream" }).hover();
  await page.mouse.down();
  await page.mouse.move(700, 400);
  await page.mouse.up();
  await expect(dashboard.event("Step 88.")).toBeInViewport();
  await project.hook("dev", ...steps(101, 101));
  await expect(dashboard.event("Step 101.")).toBeInViewport();
});
