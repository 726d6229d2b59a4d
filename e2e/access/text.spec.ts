import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { expect, test, VIEWS } from "@/e2e/browser/dashboard";
import { fieldsOf, fill, TABLE } from "./support";

const MARKUP = `said"'></script><!--<u data-markup>$&<img src=x data-markup onerror=ran=1>`;
const CONTROLS = "said\u001b]0;title\u0007\u001b[2J\u001b[8m\u009b2J\b\u202e.";

// The server's policy is a second line of defence. With it on, a careless view would pass too.
test.use({ bypassCSP: true });

async function expectOnlyText(page, where) {
  const found = await page.evaluate(() => [document.querySelectorAll("[data-markup]").length, "ran" in window]);
  expect(found, where).toEqual([0, false]);
}

async function visitTabs(page, dashboard) {
  await page.locator("[data-task]", { hasText: MARKUP }).first().click();
  await expect(dashboard.title).toHaveText(MARKUP);
  for (const tab of await dashboard.panel.getByRole("tab").all()) {
    await tab.click();
    await expect(dashboard.panel.getByRole("tabpanel")).not.toContainText("Loading");
    await expectOnlyText(page, await tab.textContent());
  }
}

test("agents' markup stays text in every view, and in the exported page", async ({ project, dashboard, page }) => {
  await fill(project, MARKUP);
  await dashboard.open(project);
  await visitTabs(page, dashboard);
  await page.keyboard.press("Control+k");
  await page.keyboard.insertText("said");
  await expect(page.getByRole("dialog", { name: "Find" })).toContainText("<u data-markup>");
  await expectOnlyText(page, "Find");
  await page.keyboard.press("Escape");
  for (const name of VIEWS) {
    await dashboard.goTo(name);
    const showsNoWords = /Team|Trends/.test(name);
    await expect.soft(page.getByRole("main"), name).toContainText(showsNoWords ? /\w+ \w+/ : "<u data-markup>");
    await expectOnlyText(page, name);
  }

  await project.json(["export", "1", "-o", "../evidence.zip"]);
  const files = Object.entries(unzipSync(fs.readFileSync(project.path("../evidence.zip"))));
  project.write("../replay.html", strFromU8(files.find(([name]) => name.endsWith("/replay.html"))![1]));
  await page.goto(pathToFileURL(project.path("../replay.html")).href);
  await visitTabs(page, dashboard);
});

test("agents' control characters reach the terminal from no command", async ({ project }) => {
  test.slow();
  const task = await fill(project, CONTROLS);
  const reading = TABLE.filter(([, { writes, unlisted }]) => !writes && !unlisted).map(([name, spec]) => [
    ...name.split(" "),
    ...Object.values(fieldsOf(spec, task).input).flat(),
  ]);
  const others = ["triage", "actions --diff", "activity --json", "check 1", "task claim 9", "block 1 -m No"];
  let printed = "";
  for (const args of [...reading, ...others.map((line) => line.split(" "))]) {
    // With colour on, nothing is stripped for the sake of a pipe.
    const { status, stdout, stderr } = await project.run(args, { env: { NO_COLOR: "", FORCE_COLOR: "1" } });
    const text = stdout + stderr;
    // oxlint-disable-next-line no-control-regex -- colours are allowed, and only a check's output may choose its own
    const rest = text.replace(args[0] === "check" ? /\u001b\[[\d;]*m/g : /\u001b\[(?!8m)[\d;]*m/g, "");
    expect.soft(status, args.join(" ")).toBeLessThan(2);
    expect.soft(rest, args.join(" ")).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
    printed += rest;
  }
  expect(printed).toContain("said");
});
