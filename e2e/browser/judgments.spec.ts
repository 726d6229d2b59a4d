import { expect, test } from "./dashboard";
import { begin } from "./tasks";

test("the Judgments page follows live, and finds overrides and work that changed", async ({
  project,
  dashboard,
  page,
}) => {
  const shipped = await begin(project, "Cache the project graph", "--file", "src/cache.ts");
  await project.json(["block", shipped.id, "-m", "No commit yet"]);
  await project.commit({ "src/cache.ts": "export {};\n" });
  await project.json(["report", shipped.id, "-m", "Cached", "--commit", "HEAD"], { as: "dev" });
  await project.json(["release", shipped.id, "-m", "All there"], { as: "pm" });
  await dashboard.open(project);
  await dashboard.goTo("Judgments");

  const rows = page.getByRole("region", { name: "All judgments" }).getByRole("article");
  const show = (name: string) => page.getByRole("radio", { name }).click();
  await expect(rows).toContainText(["PM agent pm", "ADMIN person"]);
  await expect(rows.last().locator("[data-fact=commit] td")).toContainText(["Failed", "Met"]);
  await show("Changed since");
  await expect(page.getByText("No released or accepted work has changed")).toBeVisible();

  await project.sh("git reset -q --hard HEAD~1");
  await expect(rows).toContainText(["All there"]);
  await expect(rows.locator("[data-fact=commit] td")).toContainText(["Met", "Failed"]);

  const rushed = await begin(project, "Drop the legacy index");
  await project.json(["release", rushed.id, "--override", "-m", "Ran by hand"], { as: "pm" });
  await show("All");
  await expect(rows).toHaveCount(3);
  await show("Overrides");
  await page.reload();
  await expect(rows).toHaveCount(1);
  await expect(rows).toContainText("By override");

  await rows.getByRole("link", { name: "Drop the legacy index" }).click();
  await expect(dashboard.title).toHaveText("Drop the legacy index");
  await page.goBack();
  await expect(rows).toContainText(["Ran by hand"]);
});

test("another runtime's verdict and a review by hand are told apart", async ({ project, dashboard, page }) => {
  const { id } = await begin(project, "Pin the build image");
  const review = (number: string, reviewer: string): void =>
    project.write(
      `fcop/reviews/REVIEW-20260425-${number}-${reviewer}-on-image.md`,
      `---\nprotocol: fcop\nversion: 1\nsubject_ref: ${id}\nreviewer_role: ${reviewer}\ndecision: approved\n---\nLooks fine.\n`,
    );
  review("001", "QA");
  review("002", "REVIEW-GATE");
  await dashboard.open(project);
  await dashboard.goTo("Judgments");

  await expect(page.locator("[data-judge=other]")).toContainText("QA outside review");
  await expect(page.locator("[data-judge=automatic]")).toContainText("REVIEW-GATE automatic verdict");
  await expect(page.getByRole("article")).toContainText(["opens no gate", "opens no gate"]);
});
