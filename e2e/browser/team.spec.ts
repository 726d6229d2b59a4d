import AxeBuilder from "@axe-core/playwright";
import { PROGRAM } from "@/e2e/support/sandbox";
import { expect, test } from "./dashboard";

/** Crashes until the file `mended` exists. Then it works for as long as its runtime lives. */
const AGENT = `
if (!require("node:fs").existsSync("mended")) process.exit(3);
const runtime = process.ppid;
setInterval(() => process.ppid === runtime || process.exit(), 100);`;

const SETTINGS = `team:
  seats:
    DEV: { command: [node, agent.cjs] }
  limits: { retries: 1, backoff: 0 }
`;

test("the page follows a team through a pause, a limit, a retry and its death", async ({
  project,
  dashboard,
  page,
}) => {
  const team = page.getByRole("region", { name: "Team", exact: true });
  const rows = (name: string) => team.getByRole("list", { name, exact: true }).getByRole("listitem");
  const violations = async () => (await new AxeBuilder({ page }).analyze()).violations;
  await dashboard.open(project);
  await dashboard.goTo("Team");
  await expect(team).toContainText("No team is set up");
  expect(await violations()).toEqual([]);

  project.write("agent.cjs", AGENT);
  project.write("holdpoint.yaml", SETTINGS);
  await project.sh(`holdpoint config accept && holdpoint seat vacate DEV
    holdpoint task new --to DEV --title "Retry <b>webhooks</b>"`);
  await expect(rows("Queued")).toContainText(["Retry <b>webhooks</b>"]);
  await dashboard.button("Pause DEV").click();
  await expect(team).toContainText("Paused");
  expect(await project.refusal(["team", "resume", "DEV"], { as: "pm" })).toMatchObject({ code: "not_admin" });
  expect(await project.refusal(["team", "pause", "OPS"])).toMatchObject({ code: "not_found" });
  expect(await project.refusal(["team", "retry", "1"])).toMatchObject({ code: "not_found" });

  const { child } = project.start(process.execPath, [PROGRAM, "team"]);
  await expect(team).toContainText(`as process ${child.pid}`);
  expect(await project.refusal(["team"])).toMatchObject({ code: "busy" });
  await expect(rows("Recent turns")).toHaveCount(0);

  await dashboard.button("Resume DEV").press("Enter");
  await expect(rows("Recent turns")).toContainText([/turn 2.*Crashed/, /turn 1.*Crashed/]);
  await expect(rows("Queued")).toContainText(["Out of retries"]);
  expect(await violations()).toEqual([]);

  project.write("mended");
  await dashboard.goTo("Needs you");
  const limit = page.getByRole("listitem").filter({ hasText: "DEV is out of retries" });
  await expect(limit).toContainText("Its last turn crashed");
  await limit.getByRole("button", { name: /^Retry/ }).click();
  await expect(limit).toHaveCount(0);
  await dashboard.goTo("Team");
  await expect(rows("Now")).toContainText([/turn 1 of 10 · for \d+ s/]);

  child.kill("SIGKILL");
  await expect(team).toContainText("Not running");
  await expect(rows("Now")).toHaveCount(0);
  await expect(rows("Recent turns").first()).toContainText("End unknown");
  expect(await project.json(["team", "status"])).toMatchObject({ state: "died", seats: [{ current: null }] });
  await dashboard.goTo("Needs you");
  await expect(page.getByRole("listitem").filter({ hasText: "The team ended" })).toContainText("Start it again");
});
