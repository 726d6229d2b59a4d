import fs from "node:fs";
import { GREEN, SOURCE, source, suite, TESTS } from "../proof/shop";
import { Agent, withSessions } from "../sessions/agent";
import { attempt, enforce } from "../support/approvals";
import { expect, test } from "./dashboard";
import { begin, writeTask } from "./tasks";

const LONG = `Drop the ${"legacy_currency_table_".repeat(8)} and ${"all that reads it, ".repeat(8)}`;

test("a laptop's first screen shows everything at once, with the contradiction first", async ({
  folder,
  dashboard,
  page,
}) => {
  test.slow();
  await withSessions(folder, GREEN);
  await folder.sh("git commit -qam Sessions; git worktree add -qb tax ../tax");
  const careless = new Agent(folder, "careless");
  await careless.prompt("Take a fifth off");
  await careless.write(source(SOURCE.total, SOURCE.broken));
  for (let tries = 0; tries < 3; tries++) await careless.stop();

  const inWorktree = { as: "careful", cwd: "../tax" };
  await folder.sh("holdpoint seat assign DEV.9 careful");
  await folder.sh("holdpoint task start 'Add tax'", inWorktree);
  const taxed = {
    ...source(SOURCE.total, SOURCE.discount, SOURCE.tax),
    ...suite(TESTS.total, TESTS.discount, TESTS.tax),
  };
  await folder.commit(taxed, "Add tax", "../tax");
  await folder.sh("holdpoint check 2; holdpoint report 2 -m Done --commit HEAD", inWorktree);
  for (const [index, stage] of (["inbox", "review", "done"] as const).entries())
    writeTask(folder, stage, index + 10, LONG);

  await page.setViewportSize({ width: 1366, height: 768 });
  await dashboard.open(folder);
  await expect(dashboard.title).toHaveText("Take a fifth off");
  await expect(dashboard.cards("active").locator("[data-badge]")).toHaveText(["A check fails", "Proven"]);
  await expect(dashboard.needsYou.locator("[data-badge=fail]")).toHaveText("A check fails");
  await expect(page.locator("[data-badge=pass]").filter({ hasNotText: "Proven" })).toHaveCount(0);

  const parts = [dashboard.needsYou.first(), dashboard.seat("DEV.9"), dashboard.panel, dashboard.activity];
  const cards = await page.locator("[data-task]").all();
  for (const part of [...parts, dashboard.fact("check:tests"), ...cards])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  const size = () => [document.documentElement.scrollWidth, document.documentElement.scrollHeight];
  expect(await page.evaluate(size)).toEqual([1366, 768]);
  expect((await dashboard.panel.boundingBox()).height).toBeGreaterThan(700);
});

test("the last column and its cards name the branch that work lands on", async ({ project, dashboard }) => {
  await project.commit({ "holdpoint.yaml": "land: { into: stable }\n" });
  await project.sh("holdpoint config accept; git branch stable");
  const { id } = await begin(project, "Retry webhooks");
  await project.commit({ "retry.txt": "Twice\n" }, "Retry");
  await project.json(["report", id, "-m", "Done", "--commit", "HEAD"], { as: "dev" });
  await project.json(["accept", id]);
  await dashboard.open(project);
  await expect(dashboard.column("done")).toContainText("Lands on stable");
  await expect(dashboard.card(id, "done").locator("[data-badge]")).toHaveText("Not on stable");

  await project.json(["land", id]);
  await expect(dashboard.card(id, "done").locator("[data-badge]")).toHaveText("On stable");
});

test("a view is offered once it has something to show, and can be reached before", async ({
  project,
  dashboard,
  page,
}) => {
  const links = dashboard.navigation.getByRole("link");
  await dashboard.open(project);
  await expect(links).toHaveText(["Board", "Needs you"]);
  await dashboard.button("More views").click();
  await expect(page.getByRole("menuitem")).toContainText(["Health"]);
  await expect(page.getByRole("menuitem")).toHaveCount(1);
  await project.json(["issue", "new", "--title", "Staging is down"]);
  await page.getByRole("menuitem", { name: "Issues" }).click();
  await expect(links).toHaveText(["Board", /Needs you/, "Issues"]);

  await page.keyboard.press("Control+k");
  await page.getByRole("option", { name: "Go to Trends" }).click();
  await expect(links).toHaveText(["Board", /Needs you/, "Trends"]);
  await page.goto(new URL("?view=handoffs&review=1&line=a:1&for=QA", page.url()).href);
  await expect(links.last()).toHaveAttribute("aria-current", "page");
  await expect(links.first()).toHaveAttribute("href", "?for=QA");
});

test("on a phone, a tap on a card brings its task into view", async ({ project, dashboard, page }) => {
  const { id } = await begin(project, "Retry webhooks");
  await project.json(["report", id, "-m", "Done"], { as: "dev" });
  await page.setViewportSize({ width: 390, height: 600 });
  await dashboard.open(project);
  await expect(dashboard.title).not.toBeInViewport();
  await dashboard.card(id, "active").click();
  await expect(dashboard.title).toBeInViewport();
});

test("a false claim is shown before older ones that hold up, and held commands leave room", async ({
  project,
  dashboard,
  page,
}) => {
  await enforce(project);
  for (const [title, ...terms] of [["Sound", "--no-commit"], ["Also sound", "--no-commit"], ["No commit behind it"]]) {
    const { id } = await begin(project, title, ...terms);
    await project.json(["report", id, "-m", "Done"], { as: "dev" });
  }
  await page.setViewportSize({ width: 1366, height: 768 });
  await dashboard.open(project);
  await expect(dashboard.needsYou.locator("[data-badge]")).toHaveText(["No commit", /Passed/, /Passed/]);

  for (const branch of ["one", "two", "three"]) await attempt(project, `git push origin ${branch}`);
  await expect(dashboard.needsYou).toContainText(["origin one", "origin two", "origin three"]);
  await expect(dashboard.button("Approve once")).toHaveCount(1);
  expect((await page.getByRole("list", { name: "Needs you" }).boundingBox()).height).toBeLessThan(768 / 4);
});

test("a page that opens before the claims are read still ends on the false one", async ({ project, dashboard }) => {
  for (const [title, ...terms] of [["No commit behind it"], ["Sound", "--no-commit", "--file", "holdpoint.yaml"]]) {
    const { id } = await begin(project, title, ...terms);
    await project.json(["report", id, "-m", "Done"], { as: "dev" });
  }
  const git = (await project.sh("command -v git")).trim();
  project.write("../slow");
  project.write(
    "../bin/git",
    `#!/bin/sh\nwhile [ -e '${project.path("../slow")}' ]; do sleep 0.1; done\nexec '${git}' "$@"\n`,
  );
  await project.sh("chmod +x ../bin/git");
  await dashboard.open(project);
  await expect(dashboard.title).toHaveText("Sound");

  fs.rmSync(project.path("../slow"));
  await expect(dashboard.title).toHaveText("No commit behind it");
  await expect(dashboard.page).toHaveURL(/task=/);
});
