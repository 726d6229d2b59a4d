import { expect, test } from "./dashboard";
import { dispatch } from "./tasks";

test("a task is written with its contract, and survives a refusal and a closed dialog @journey", async ({
  folder,
  dashboard,
  page,
}) => {
  await folder.setUp({ "holdpoint.yaml": "checks: { tests: make test, lint: make lint }\n", "src/db/pool.ts": "" });
  const earlier = await dispatch(folder, "Add the queue");
  await dashboard.open(folder);
  const form = page.getByRole("dialog", { name: "New task" });
  const field = (name: string) => form.getByRole("combobox", { name });

  await page.keyboard.press("n");
  await page.keyboard.type("Retry webhooks");
  await form.getByLabel("Description").fill("最多重试三次");
  await field("Priority").selectOption("P1");
  await field("Verifier").selectOption("QA");
  await form.getByRole("checkbox", { name: "lint" }).uncheck();
  await field("Comes after").fill("QUEUE");
  await page.getByRole("option", { name: "Add the queue" }).click();
  await field("Do not touch").fill("db");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["src/db/**", "src/db/pool.ts"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await field("Required files").fill("../retry.ts");
  await page.keyboard.press("Control+Enter");
  await expect(form.getByRole("alert")).toContainText("inside the project");

  await form.getByRole("button", { name: "Close" }).click();
  await dashboard.button("New task").click();
  await field("Required files").fill("src/retry.ts");
  await dashboard.button("Create task").click();
  await expect(dashboard.title).toHaveText("Retry webhooks");
  expect(await folder.json(["task", "show", "2"])).toMatchObject({
    seat: "DEV",
    priority: "P1",
    body: expect.stringContaining("最多重试三次"),
    after: [{ id: earlier.id }],
    contract: { commit: true, checks: ["tests"], files: ["src/retry.ts"], untouched: ["src/db/**"], verify_by: "QA" },
  });
});

test("issues are raised, follow the files, and are closed with a reason", async ({ project, dashboard, page }) => {
  const issue = page.getByRole("article", { name: "Issue" });
  await dashboard.open(project);
  await page.keyboard.press("i");
  await page.keyboard.type("Staging is down");
  await page.getByLabel("Description").fill("Since **noon**");
  await page.keyboard.press("Control+Enter");
  await expect(issue.locator("strong")).toHaveText("noon");

  await project.json(["issue", "new", "--title", "No test data"], { as: "dev" });
  await expect(page.locator("[data-issue]")).toContainText(["No test data", "Staging is down"]);
  await issue.getByLabel("Reason").fill("Restarted it");
  await dashboard.button("Close issue").click();
  await expect(issue.getByRole("region", { name: "Resolution" })).toContainText(/Closed by ADMIN.*Restarted it/);
  expect(await project.json(["issue", "list"])).toMatchObject([{ title: "No test data" }]);

  await dashboard.open(project, ["--port", "0", "--read-only"]);
  await dashboard.goTo("Issues");
  await expect(issue).toContainText("No test data");
  await expect(page.getByRole("button", { name: /New task|New issue|Close issue/ })).toHaveCount(0);
});
