import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./dashboard";

test("the header leads to Health, which repairs what is safe and says what it left", async ({
  project,
  dashboard,
  page,
}) => {
  const { path } = await project.json(["task", "new", "--to", "DEV", "--title", "Cache the graph"]);
  await project.json(["connect", "claude", "--yes"]);
  await dashboard.open(project);
  project.write(`${path}.orig`, "An earlier wording\n");
  project.write(path.replace(/\.md$/, " 2.md"), project.read(path));

  await page.getByRole("link", { name: "2 problems", exact: true }).click();
  const copies = page.getByRole("region", { name: "Sync-conflict copies" }).getByRole("listitem");
  await expect(copies).toContainText(["Safe to repair", "differs from"]);
  await expect(page.getByRole("region", { name: "Silent hooks" })).toContainText("Claude Code");
  expect((await new AxeBuilder({ page }).include("[aria-label=Health]").analyze()).violations).toEqual([]);

  await dashboard.button("Repair 1 safely").click();
  await expect(page.getByRole("region", { name: "Repair" })).toContainText("Repaired 1. Left 1 problem");
  await expect(copies).toContainText(["differs from"]);

  await project.sh(`rm ${path}.orig`);
  await dashboard.button("Check again").click();
  await expect(page.getByRole("heading", { name: "No problems found" })).toBeVisible();
  await expect(page.getByRole("link", { name: "1 problem", exact: true })).toHaveCount(0);
});
