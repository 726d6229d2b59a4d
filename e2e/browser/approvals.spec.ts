import { AxeBuilder } from "@axe-core/playwright";
import { attempt, enforce } from "@/e2e/support/approvals";
import { expect, test } from "./dashboard";

test("ADMIN approves once, denies with a reason and makes a standing rule @journey", async ({
  project,
  dashboard,
  page,
}) => {
  test.slow();
  const push = "git push origin main";
  const odd = `frobnicate '<b>all</b>'${" --again".repeat(60)}`;
  await enforce(project);
  await dashboard.open(project);
  await project.json(["ask", "-m", "QA has signed off", "--", push], { as: "dev" });
  for (const fact of [push, "(DEV)", project.root, "Rule", "origin was never fetched", "QA has signed off"])
    await expect(dashboard.needsYou).toContainText(fact);
  await expect(dashboard.button("Always allow")).toHaveCount(0);
  await dashboard.button("Approve once").click();
  await expect(dashboard.needsYou).toHaveCount(0);
  expect(await attempt(project, push)).toBeNull();

  await attempt(project, push);
  await attempt(project, odd);
  await page.getByRole("link", { name: "Read it and answer" }).click();
  await expect(dashboard.needsYou).toContainText([push, odd]);
  await dashboard.button("Deny").first().press("Enter");
  await page.getByLabel("Reason").fill("Once was enough");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.keyboard.press("Enter");
  await expect(dashboard.needsYou).toHaveCount(1);
  expect(await attempt(project, push)).toContain("Once was enough");

  await dashboard.button("Always allow").click();
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  expect(project.read("holdpoint.yaml")).toContain(odd);
});
