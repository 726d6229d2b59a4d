import { needsSharedData } from "@/e2e/support/fixtures";
import { expect, test } from "./dashboard";

const ROOT = "TASK-d85ae47fd56a4395b6af28aae540d172";

test("an FCoP 4 workspace shows its families and attempts, and adopts the profile when asked", async ({
  folder,
  dashboard,
  page,
}) => {
  needsSharedData();
  test.slow();
  folder.copyShared("fcop-4/generated/family");
  await folder.sh("git init -qb main");
  await folder.commit({ "README.md": "# Orders\n" });
  await dashboard.open(folder);

  await test.step("a root shows with its branches", async () => {
    await expect(dashboard.card(ROOT, "archive")).toContainText("2 branches");
    await dashboard.card(ROOT, "archive").click();
    const family = dashboard.panel.getByRole("region", { name: "Root and branches" });
    await expect(family).toContainText("Converged");
    await family.getByText("PM’s conclusion").click();
    await expect(family.getByText("Keep parser A.")).toBeVisible();
    await family.getByRole("link", { name: "378f6cb7 Try parser B" }).click();
    await expect(dashboard.title).toHaveText("Try parser B");
    expect(await folder.sh("holdpoint task show d85a")).toMatch(/branch +TASK-378f6cb7 +archive +REPORT-7db58287/);
  });

  await test.step("ADMIN adopts the profile", async () => {
    const banner = page.getByRole("region", { name: "Authorization profile" });
    await expect(banner).toContainText("has not adopted");
    await dashboard.button("Adopt the profile").click();
    await expect(banner).toBeHidden();
    expect(JSON.parse(folder.read("fcop/fcop.json")).profiles).toContain("profile:holdpoint");
  });

  await test.step("only the current attempt's head speaks", async () => {
    await folder.sh("holdpoint seat assign DEV.2 dev");
    const { id } = await folder.json(["task", "new", "--to", "DEV.2", "--title", "Round the totals"]);
    const short = id.slice(5, 13);
    await folder.sh(
      `holdpoint task claim ${short}
      echo round > totals.txt && git add totals.txt && git commit -qm "Round the totals"
      holdpoint report ${short} --status in_progress -m "Halfway"
      holdpoint report ${short} -m "Rounded" --commit HEAD`,
      { as: "dev" },
    );
    await folder.sh(`holdpoint release ${short} && holdpoint block ${short} -m "Refunds are still off"`);
    await expect(dashboard.card(id, "active")).toContainText("Attempt 2");
    await expect(dashboard.card(id, "active")).toContainText("DEV.2");
    await dashboard.card(id, "active").click();
    await dashboard.expectFacts({ report: "failed" });

    await folder.sh(`holdpoint report ${short} -m "Refunds too" --commit HEAD`, { as: "dev" });
    await dashboard.expectFacts({ report: "met" });
    await dashboard.tab("Reports").click();
    const reportsIn = (name: string) => dashboard.panel.getByRole("region", { name }).getByRole("article");
    await expect(reportsIn("Attempt 2")).toHaveText([/Current.*Refunds too/]);
    await expect(reportsIn("Attempt 1")).toHaveText([/later attempt.*Rounded/, /Superseded by REPORT-.*Halfway/]);

    await folder.sh(`holdpoint release ${short} && holdpoint accept ${short}
      holdpoint task reopen ${short} -m "One more case"`);
    const judgments = await folder.json(["judgments", short]);
    expect(judgments.map(({ integrity }: { integrity: string }) => integrity)).toEqual(Array(5).fill("witnessed"));
    await expect(dashboard.card(id, "active")).toContainText("Attempt 3");
  });
});
