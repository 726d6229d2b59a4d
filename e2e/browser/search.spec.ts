import { expect, test } from "./dashboard";
import { begin, writeTask } from "./tasks";

test("Find reaches every kind of record, from the page and the command line", async ({ project, dashboard, page }) => {
  writeTask(project, "archive", 7, "旧的网关迁移");
  const task = await begin(project, "Retry webhooks", "-m", "Use exponential BACKOFF");
  const hash = await project.commit({ "retry.ts": "" }, "Add backoff");
  const run = { kind: "shell", command: "npm test -- backoff" };
  await project.hook("dev", { ...run, exit: 0 });
  await project.hook("dev", { ...run, exit: 1 });
  await project.json(["report", task.id, "-m", "Backoff is in", "--commit", hash], { as: "dev" });
  await project.json(["issue", "new", "--title", "Backoff is too slow"]);

  const { hits, totals } = await project.json(["search", "backoff"]);
  expect(totals).toEqual({ task: 1, report: 1, issue: 1, commit: 1, command: 1 });
  expect(hits).toContainEqual(expect.objectContaining({ title: run.command, exit: { kind: "code", code: 1 } }));
  expect(await project.sh("holdpoint search 网关 --kind task")).toMatch(/TASK-20260425-007 +archive +旧的网关迁移/);

  await dashboard.open(project);
  const options = page.getByRole("dialog", { name: "Find" }).getByRole("option");
  async function open(query: string, best: string) {
    await page.keyboard.press("Control+k");
    await page.keyboard.insertText(query);
    await expect(options).toContainText([best]);
    await expect(options).toHaveCount(1);
    await page.keyboard.press("Enter");
    await expect(options).toHaveCount(0);
  }

  await open("网关", "旧的网关迁移");
  await expect(dashboard.title).toHaveText("旧的网关迁移");
  await open(`${hash.slice(0, 7)} add`, "Add backoff");
  await expect(dashboard.title).toHaveText("Retry webhooks");
  await expect(dashboard.tab("Commits")).toHaveAttribute("aria-selected", "true");
  await open("too slow", "Backoff is too slow");
  await expect(page.getByRole("article", { name: "Issue" })).toContainText("Backoff is too slow");
  await open("new task", "New task");
  await expect(page.getByRole("dialog", { name: "New task" }).getByLabel("Title")).toBeFocused();
});
