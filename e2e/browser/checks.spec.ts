import fs from "node:fs";
import path from "node:path";
import { configure, NODE_TESTS, suite } from "./checks";
import { expect, test } from "./dashboard";
import { begin } from "./tasks";

test("a run shows its output live and in colour, through a change of tab and view @journey", async ({
  project,
  dashboard,
}) => {
  const gate = path.join(project.base, "gate");
  await configure(project, {
    lint: `printf '\\033[32mready\\033[0m <b>bold</b>\\n'; until [ -e '${gate}' ]; do sleep 0.1; done; echo finished`,
  });
  await begin(project, "Tidy the imports");
  await project.commit({ "src/tidy.ts": "export {};\n" });
  await dashboard.open(project);
  await dashboard.expectFacts({ commit: "met", "check:lint": "unknown" });

  await dashboard.page.keyboard.press("c");
  const output = dashboard.run.getByRole("log");
  await expect(dashboard.run).toContainText("Running checks in a fresh checkout");
  await expect(output).toContainText("ready <b>bold</b>");
  await expect(output.getByText("ready", { exact: true })).toHaveClass("text-code-green");
  await expect(dashboard.button("Run checks")).toBeDisabled();

  await dashboard.tab("Reports").click();
  await dashboard.goTo("Judgments");
  await dashboard.goTo("Board");
  fs.writeFileSync(gate, "");
  await expect(output).toContainText(/ready.*finished/s);
  await expect(dashboard.run.getByRole("status")).toContainText("lint passed");
  await dashboard.tab("Evidence").click();
  await dashboard.expectFacts({ "check:lint": "met" });
  await expect(dashboard.activity.locator("[data-event=check]")).toContainText("Passed");
});

test("a cancelled run is no result", async ({ project, dashboard }) => {
  await configure(project, { tests: "echo waiting; sleep 600" });
  await begin(project, "Drain the queue", "--no-commit");
  await dashboard.open(project);

  await dashboard.button("Run checks").click();
  await expect(dashboard.run).toContainText("on the working files");
  await expect(dashboard.run.getByRole("log").getByText(/^waiting$/m)).toBeVisible();
  await dashboard.button("Cancel").click();
  await expect(dashboard.run.getByRole("status")).toContainText("Cancelled");
  await dashboard.button("Close the output").click();
  await dashboard.expectFacts({ "check:tests": "unknown" });
  await expect(dashboard.button("Run checks")).toBeEnabled();
});

test("a failed run names its tests and keeps its output, and a later commit makes it stale", async ({
  project,
  dashboard,
}) => {
  await configure(project, { tests: NODE_TESTS });
  const { id } = await begin(project, "Retry webhooks");
  await project.commit({ "test/retry.test.mjs": suite("retries", 2, "gives up after five") });
  await project.run(["check", id], { as: "dev" });
  await dashboard.open(project);

  const authors = dashboard.checkRun("tests", "author");
  await dashboard.expectFacts({ "check:tests": "failed" });
  await expect(authors).toContainText("2 of 3 passed, 1 failed");
  await expect(authors.getByRole("listitem")).toContainText(["gives up after five"]);
  await expect(dashboard.checkRun("tests", "verifier")).toHaveText("Not run");
  await authors.getByRole("button", { name: "Output" }).click();
  await expect(dashboard.panel.getByRole("log", { name: "Recorded output" })).toContainText("Not so");

  await project.commit({ "test/retry.test.mjs": suite("retries", 3) });
  await expect(authors).toContainText("Stale: failed");
  await expect(dashboard.total("author")).toHaveText("No count");
  await expect(dashboard.panel).toContainText("0 independent sources");
});

test("an edit of the settings is shown as it stands, and accepted", async ({ project, dashboard, page }) => {
  project.write("holdpoint.yaml", "checks:\n  tests: npm test\n");
  await project.json(["config", "accept"]);
  project.write("holdpoint.yaml", "checks:\n  tests: echo fine\n");
  await dashboard.open(project);

  await page.getByRole("link", { name: "1 problem", exact: true }).click();
  await expect(page.locator("[data-change=removed]")).toContainText("tests: npm test");
  await expect(page.locator("[data-change=added]")).toContainText("tests: echo fine");

  const edited = "checks:\n  tests: npm run test:all\n";
  project.write("holdpoint.yaml", edited);
  await expect(dashboard.button("Accept these settings")).toBeDisabled();
  await expect(page.locator("[data-change=added]")).toContainText("tests: echo fine");
  await dashboard.button("Show the new edit").click();
  await expect(page.locator("[data-change=added]")).toContainText("npm run test:all");

  await dashboard.button("Accept these settings").click();
  await expect(page.getByRole("link", { name: "1 problem", exact: true })).toHaveCount(0);
  expect(await project.json(["config", "show"])).toEqual({ accepted: edited, waiting: null });
});
