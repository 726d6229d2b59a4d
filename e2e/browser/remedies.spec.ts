import { configure } from "./checks";
import { expect, test } from "./dashboard";
import { begin, dispatch } from "./tasks";

test("a task is amended, reassigned, cancelled and reopened, each with a reason", async ({
  project,
  dashboard,
  page,
}) => {
  const { id } = await begin(project, "Watch the queue", "--file", "src/observe.ts", "--untouched", "db/**");
  await project.commit({ "src/watch.ts": "export {};\n" });
  await dashboard.open(project);
  await dashboard.expectFacts({ files: "failed", untouched: "met" });

  await dashboard.more("Amend the contract…");
  await expect(page.getByLabel("Required files")).toBeFocused();
  await expect(dashboard.button("Amend 001")).toBeDisabled();
  await page.getByLabel("Required files").fill("src/watch.ts");
  await page.getByLabel("Do not touch").clear();
  await dashboard.submit("The module was renamed");
  await dashboard.expectFacts({ files: "met" });
  await expect(dashboard.fact("untouched")).toHaveCount(0);
  await expect(dashboard.judgments).toContainText("Files src/watch.ts");

  await dashboard.more("Reassign…");
  await page.getByLabel("New seat").fill("ops");
  await dashboard.submit("It is a deployment matter");
  await expect(dashboard.judgments.first()).toContainText("to OPS");
  await expect(dashboard.panel).toContainText("PM → OPS");

  await dashboard.more("Cancel the task…");
  await dashboard.submit("No longer needed");
  await expect(page.locator(`[data-task="${id}"]`)).toHaveCount(0);
  await page.reload();
  await expect(dashboard.standing("acceptance")).toContainText("Void");
  await expect(dashboard.panel).toContainText("ADMIN cancelled it: No longer needed");

  await dashboard.more("Reopen…");
  await dashboard.submit("Needed after all");
  await expect(page.locator(`[data-task="${id}"]`)).toBeVisible();
  await expect(dashboard.judgments).toContainText(["Reopened", "Cancelled", "Reassigned", "Amended"]);
});

test("an amendment with no edit allows a change to a check's script", async ({ project, dashboard }) => {
  await project.commit({ "lint.sh": "exit 1\n" });
  await configure(project, { lint: "sh lint.sh" });
  const { id } = await begin(project, "Loosen the linter");
  await project.commit({ "lint.sh": "exit 0\n" });
  await project.run(["check", id], { as: "dev" });
  await dashboard.open(project);
  await expect(dashboard.fact("check:lint")).toContainText("check_changed");

  await dashboard.more("Amend the contract…");
  await expect(dashboard.panel).toContainText("even with no edit");
  await dashboard.submit("That is the task");
  await dashboard.expectFacts({ "check:lint": "met" });
});

test("an escalation asks the person, whose answer frees the task that waits", async ({ project, dashboard, page }) => {
  const first = await begin(project, "Change the schema", "--no-commit");
  await project.json(["report", first.id, "-m", "Changed"], { as: "dev" });
  const second = await dispatch(project, "Backfill the rows", "--after", first.id);
  await project.json(["escalate", first.id, "-m", "It drops a column"], { as: "pm" });
  await dashboard.open(project);

  await dashboard.card(second.id, "inbox").getByText("Waits for 001").click();
  await expect(dashboard.related).toHaveText("Waits for 001 to be accepted");
  await dashboard.related.getByRole("link").click();
  await expect(dashboard.panel).toContainText("PM asks you to decide. It drops a column");
  await dashboard.button("More").click();
  await expect(page.getByRole("menuitem")).toContainText(["Amend the contract…", "Reassign…", "Cancel the task…"]);
  await page.keyboard.press("Escape");

  await dashboard.more("Accept with a note…");
  await dashboard.submit();
  await expect(dashboard.card(second.id, "inbox")).not.toContainText("Waits for");
});
