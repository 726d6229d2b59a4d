import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./dashboard";

test("a lease shows on its seat's card, and ADMIN frees it in one click", async ({ project, dashboard, page }) => {
  project.write(
    "holdpoint.yaml",
    `resources:
  work-browser: { description: Logged in to the portal, tools: mcp__work_browser__*, addresses: portal.example.com }
duties: { triage: PM, publishing: OPS }
`,
  );
  await project.sh("holdpoint config accept && holdpoint task new --to DEV --title Invoices");
  const { url } = await dashboard.open(project);
  await project.sh("holdpoint lease take src/billing/ -m 'Splitting <b>invoices</b>'", { as: "dev" });
  await expect(dashboard.seat("DEV")).toContainText("Holds src/billing/");

  await page.goto(new URL("?view=sharing&pane=leases", url).href);
  const rows = (name: string) => page.getByRole("region", { name, exact: true }).getByRole("listitem");
  await expect(rows("Leases")).toContainText([/Splitting <b>invoices<\/b>.*DEV \(dev\)/]);
  await project.sh("holdpoint lease take work-browser && holdpoint counter next migrations --start 42", { as: "qa" });
  await expect(rows("Resources")).toContainText(["Leased to QA"]);
  await expect(rows("Counters")).toContainText(["42 to QA"]);
  await expect(rows("Duties")).toContainText(["PM (pm)", "OPS, which is vacant"]);
  expect((await new AxeBuilder({ page }).include("[aria-label=Sharing]").analyze()).violations).toEqual([]);

  await dashboard.button("Free src/billing/").click();
  await expect(rows("Leases")).toContainText(["work-browser"]);
  await dashboard.button("Free work-browser").press("Enter");
  await expect(page.getByRole("heading", { name: "No leases are held" })).toBeVisible();
  expect(await project.json(["lease", "list"])).toMatchObject({ leases: [] });
});
