import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./dashboard";
import { begin, dispatch } from "./tasks";

test("catch up and trends tell of a claim that failed and one that held", async ({ project, dashboard, page }) => {
  const held = await begin(project, "Cache the project graph");
  await project.hook("dev", { kind: "usage", inputTokens: 12_000, outputTokens: 500 });
  await project.commit({ "src/cache.ts": "export {};\n" });
  await project.json(["report", held.id, "-m", "Cached", "--commit", "HEAD"], { as: "dev" });
  await project.json(["release", held.id, "-m", "All there"], { as: "pm" });
  const failed = await begin(project, "Drop the legacy index");
  await project.json(["report", failed.id, "-m", "Dropped"], { as: "dev" });
  await project.json(["block", failed.id, "-m", "No commit yet"], { as: "pm" });

  expect((await project.run(["digest", "--since", "yesterday"])).stdout).toMatch(
    /Blocked or stuck \(1\)\n.*legacy index/,
  );
  expect((await project.run(["trends"])).stdout).toMatch(/DEV .* 50% +1 of 2/);
  expect((await project.run(["digest", "--since", "2999-01-01"])).stderr).toContain("is in the future");

  await dashboard.open(project);
  const button = page.getByRole("button", { name: "Catch up" });
  const list = page.getByRole("dialog", { name: "Catch up" });
  await expect(button).toContainText("new");
  await page.keyboard.press("u");
  await expect(list.getByRole("region", { name: "Released" })).toContainText("Cache the project graph");
  await list.getByRole("link", { name: "No commit yet" }).click();
  await expect(dashboard.title).toHaveText("Drop the legacy index");
  await expect(list).toBeHidden();

  await page.reload();
  await dispatch(project, "Pin the build image");
  await expect(button).toContainText("1 new");
  await button.click();
  await expect(list.getByRole("link")).toHaveText([/Pin the build image/]);
  await page.keyboard.press("Escape");

  await dashboard.goTo("Trends");
  const rows = (name: string) => page.getByRole("table", { name }).getByRole("row");
  await expect(rows("by seat")).toHaveText([/DEV50% 1 of 2/]);
  await expect(rows("diagnostics")).toContainText(["commit_missing"]);
  await expect(rows("Tokens per task")).toContainText(["12.5K", "unknown not reported"]);
  await page.getByRole("radio", { name: "All time" }).click();
  await expect(page).toHaveURL(/period=all/);
  expect((await new AxeBuilder({ page }).include("main").analyze()).violations).toEqual([]);
});
