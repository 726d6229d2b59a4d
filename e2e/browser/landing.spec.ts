import fs from "node:fs";
import path from "node:path";
import { play } from "../evidence/cases";
import { GREEN, SOURCE, source } from "../proof/shop";
import { withSessions } from "../sessions/agent";
import { configure } from "./checks";
import { expect, test } from "./dashboard";

const rates = (first: number, last: number): string => `${first}\n\n\n\n\n\n${last}\n`;

test("the board warns of a conflict, and a task is accepted, landed and tidied away", async ({
  project,
  dashboard,
}) => {
  const gate = path.join(project.base, "gate");
  await project.commit({ "rates.txt": rates(0, 0) });
  await configure(project, { lint: `while [ -e '${gate}' ]; do sleep 0.1; done` });
  await play(project, "admin seat assign DEV dev");
  for (const [index, text] of [rates(1, 0), rates(2, 0), rates(0, 3)].entries()) {
    const n = index + 1;
    const cwd = `../work${n}`;
    await play(project, `admin task new --to DEV --title Rate${n}; git worktree add -qb work${n} ${cwd}`);
    await play(project, `cd ${cwd}; dev task claim ${n}`);
    await project.commit({ "rates.txt": text }, `Work ${n}`, cwd);
    await play(project, `cd ${cwd}; dev check ${n}; dev report ${n} -m Done --commit HEAD`);
  }
  await play(project, "admin accept 2");
  await project.commit({ "other.txt": "Main moves on\n" });
  await dashboard.open(project);
  const card = (n: number) => dashboard.page.locator("[data-task]", { hasText: `Rate${n}` });
  const bar = dashboard.panel.getByRole("region", { name: "Landing" });

  await expect(card(1)).toContainText("Conflicts with 002");
  await expect(card(3)).not.toContainText("Conflicts");
  await card(1).click();
  await expect(bar).toContainText("Would conflict with 002 in rates.txt");
  fs.writeFileSync(gate, "");
  await dashboard.button("Accept and land").click();
  await expect(bar.getByRole("status")).toContainText("Running lint on the merge");
  fs.rmSync(gate);
  await expect(card(1)).toContainText("On main");
  await expect(bar).toContainText("It no longer needs the branch work1");
  expect(project.read("rates.txt")).toBe(rates(1, 0));
  await dashboard.button("Remove").click();
  await expect(bar).toContainText("Removed the branch work1");
  expect(await project.sh("git branch --list work1")).toBe("");

  await card(2).click();
  await dashboard.button("Land").click();
  await expect(card(2)).toContainText("Conflicts with main");
  await expect(bar).toContainText(/rates.txt.*001/);
  await expect(dashboard.standing("stage")).toContainText("Active");
  expect(await project.sh("holdpoint status")).toMatch(/Did not land.*Rate2.*rates.txt/);
  expect(await project.sh("holdpoint task list")).toMatch(/on main +Rate1/);
});

test("a session's task skips review, and leaves the board once it is thrown away", async ({ folder, dashboard }) => {
  const agent = await withSessions(folder, GREEN);
  await agent.prompt("Add tax");
  await agent.write(source(SOURCE.total, SOURCE.discount, SOURCE.tax));
  await agent.stop();
  await dashboard.open(folder);
  await expect(dashboard.cards("active")).toContainText("Add tax");
  await expect(dashboard.button("Accept and land")).toBeVisible();
  await expect(dashboard.button(/^Release/)).toBeHidden();

  await folder.sh("git checkout -q src");
  await expect(dashboard.panel.getByRole("region", { name: "Landing" })).toHaveText("Discarded");
  await expect(dashboard.cards("active")).toHaveCount(0);
  expect(await folder.sh("holdpoint status")).toMatch(/Nothing needs you[^]*0 active/);
  expect(await folder.sh("holdpoint task show 1")).toMatch(/Landing +discarded/);
});
