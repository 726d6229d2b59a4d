import { expect, test } from "./dashboard";
import { begin, dispatch, writeTask } from "./tasks";

test("the address holds the selection through a move, a reload and Back", async ({ project, dashboard, page }) => {
  const first = await dispatch(project, "First");
  const second = await dispatch(project, "Second");
  await dashboard.open(project);
  await expect(dashboard.cards("inbox")).toContainText(["Second", "First"]);

  await dashboard.card(first.id, "inbox").click();
  await expect(page).toHaveURL((url) => url.search === `?task=${first.name}`);
  await project.json(["task", "claim", first.id], { as: "dev" });
  await expect(dashboard.card(first.id, "active")).toHaveAttribute("aria-current", "true");

  await page.goBack();
  await expect(dashboard.title).toHaveText("Second");
  await page.reload();
  await expect(dashboard.card(second.id, "inbox")).toHaveAttribute("aria-current", "true");

  await page.goto(new URL(`?task=${first.id}`, page.url()).href);
  await expect(dashboard.title).toHaveText("First");
});

test("two files of one name are told apart by their paths", async ({ project, dashboard, page }) => {
  const copies = [writeTask(project, "inbox", 1, "Left behind"), writeTask(project, "done", 1, "Moved on")];
  await dashboard.open(project);

  await dashboard.cards("inbox").click();
  await expect(page).toHaveURL((url) => url.searchParams.get("file") === copies[0]!.path);
  await page.reload();
  await expect(dashboard.title).toHaveText("Left behind");
  await dashboard.cards("done").click();
  await expect(dashboard.title).toHaveText("Moved on");
});

test("the page opens on a contradicted claim, and stays on it once it is judged", async ({ project, dashboard }) => {
  const contradicted = await begin(project, "Claimed without a commit");
  await project.json(["report", contradicted.id, "-m", "Done"], { as: "dev" });
  const borneOut = await begin(project, "Claimed and borne out", "--no-commit");
  await project.json(["report", borneOut.id, "-m", "Done"], { as: "dev" });
  await dashboard.open(project);
  await expect(dashboard.title).toHaveText("Claimed without a commit");

  await project.json(["block", contradicted.id, "-m", "No commit"], { as: "pm" });
  await expect(dashboard.card(contradicted.id, "active")).toContainText("Blocked");
  await expect(dashboard.title).toHaveText("Claimed without a commit");
});
