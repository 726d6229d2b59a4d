import { AxeBuilder } from "@axe-core/playwright";
import { GREEN, RED, SOURCE, source, suite, TESTS } from "../proof/shop";
import { Agent, needs, shown, withSessions } from "../sessions/agent";
import { configure } from "./checks";
import { expect, test } from "./dashboard";
import { begin } from "./tasks";

const lines = (name: string, length: number) =>
  Array.from({ length }, (_, index) => `export const ${name}${index + 1} = ${index + 1};\n`).join("");
const DOT = `<svg xmlns="http://www.w3.org/2000/svg"><script>throw new Error("ran")</script></svg>\n`;
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

async function bendsATest(folder) {
  const agent = await withSessions(folder, RED);
  await agent.prompt("The discount test fails. Fix the discount.");
  await agent.write(suite(TESTS.total, TESTS.discount.replace("180", "160")));
  await agent.stop();
  await agent.stop();
  return agent;
}

test("a bent test is shown on its line, and a comment on it reaches the agent @journey", async ({
  folder,
  dashboard,
  page,
}) => {
  const agent = await bendsATest(folder);
  await dashboard.open(folder);
  await expect(dashboard.panel.locator("[data-verdict]")).toBeInViewport();
  await dashboard.panel
    .getByRole("link", { name: /^test\/cart.test.js:\d/ })
    .first()
    .click();

  const { review } = dashboard;
  await expect(review).toContainText("Fix the discount.");
  await expect(review).toContainText("Done. All tests pass.");
  const finding = review.locator("diffs-container [data-finding]").first();
  await expect(finding).toContainText(/takes a tenth off[^]*180[^]*160/);
  await expect(finding).toBeInViewport();

  await review.locator("[data-line]", { hasText: "160" }).hover();
  await review.getByRole("button", { name: "Comment on this line" }).click();
  await page.keyboard.type("Keep 180 <b>as it was</b>");
  await page.keyboard.press("Escape");
  await page.keyboard.press("m");
  await page.keyboard.type("Fix the code");
  await page.reload();
  await expect(review.getByLabel("Line comment")).toHaveValue("Keep 180 <b>as it was</b>");
  await expect(review.getByLabel("Note to the agent")).toHaveValue("Fix the code");

  await page.keyboard.press("b");
  await expect(page.getByRole("status", { name: "Last decision" })).toHaveText(
    "Blocked 001. Tell the agent to go on, and it will hear why.",
  );
  await expect(review.getByLabel("Line comment")).toHaveCount(0);
  await expect(review.locator("diffs-container").getByText("Keep 180 <b>as it was</b>")).toBeVisible();
  expect(await folder.sh("cat fcop/reviews/*")).toContain("`test/cart.test.js:8`: Keep 180");
  expect(JSON.stringify(await agent.prompt("Go on"))).toMatch(/Fix the code[^]*test\/cart.test.js:8`: Keep 180/);

  await agent.write(GREEN);
  await agent.stop();
  expect(await needs(folder)).toEqual([expect.stringContaining("Proven")]);
  await review.getByLabel("Changes shown").selectOption("Since my last judgment");
  await expect(review.locator("[data-diff]")).toContainText(["src/cart.js", "test/cart.test.js"]);
  await review.getByLabel("Changes shown").selectOption("All changes");
  await expect(review.locator("[data-diff]")).toContainText(["src/cart.js"]);
});

test("renames, modes, images, binaries and lockfiles each show as what they are", async ({
  project,
  dashboard,
  page,
}) => {
  await project.commit({ "src/old.ts": lines("a", 30), "src/long.ts": lines("b", 90), "run.sh": "echo\n" });
  const { id } = await begin(project, "Tidy up");
  await project.sh(`git mv src/old.ts src/new.ts; chmod +x run.sh; printf 'a\\0b' > data.bin`);
  await project.sh(`echo ${PNG} | base64 -d > logo.png; git add run.sh data.bin logo.png`);
  const long = lines("b", 90).replace("= 60", "= 600");
  await project.commit({ "src/long.ts": long, "package-lock.json": "{}\n", "<i>图.svg": DOT }, `Tidy (${id})`);
  await project.json(["report", id, "-m", "Tidied", "--commit", "HEAD"], { as: "dev" });
  await page.setViewportSize({ width: 1366, height: 1600 });
  await dashboard.open(project);
  await page.keyboard.press("d");

  const { review } = dashboard;
  const file = (path: string) => review.locator(`[data-diff="${path}"]`);
  await expect(review.getByRole("navigation", { name: "Changed files" })).toContainText("7 files");
  await expect(file("src/new.ts")).toContainText("renamed from src/old.ts");
  await expect(file("run.sh")).toContainText("now executable");
  await expect(file("<i>图.svg")).toContainText("<i>图.svg");
  await expect(file("package-lock.json").getByRole("button").first()).toHaveAttribute("aria-expanded", "false");
  await expect(review.getByText("Binary, 3 B")).toBeVisible();
  await expect(review.locator("img")).toHaveJSProperty("naturalWidth", 1);

  await expect(review.getByText("b50 = 50")).toHaveCount(0);
  await review.getByRole("button", { name: "Show more lines" }).first().press("Enter");
  await expect(review.getByText("b50 = 50")).toBeVisible();

  await file("src/long.ts").getByLabel("Viewed").check();
  await page.reload();
  await expect(file("src/long.ts").getByLabel("Viewed")).toBeChecked();
  await expect(review.getByText("= 600")).toHaveCount(0);
  await project.commit({ "src/long.ts": `${long}// More\n` }, `More (${id})`);
  await project.json(["report", id, "-m", "More", "--commit", "HEAD"], { as: "dev" });
  await expect(file("src/long.ts").getByLabel("Viewed")).not.toBeChecked();
});

test("of 300 files and 21,000 lines, only what is in view is drawn", async ({ project, dashboard, page }) => {
  const { id } = await begin(project, "Generate the tables");
  const files = Array.from({ length: 300 }, (_, index) => [`src/t${index + 1}.ts`, lines(`t${index + 1}_`, 70)]);
  await project.commit(Object.fromEntries(files), `Tables (${id})`);
  await dashboard.open(project);
  await page.keyboard.press("d");

  const { review } = dashboard;
  await expect(review.getByRole("navigation", { name: "Changed files" })).toContainText("300 files+21,000");
  await page.keyboard.press("j");
  await page.keyboard.press("j");
  await expect(review.getByText("t2_1 = 1")).toBeInViewport();
  await page.goto(`${page.url()}&line=src/t300.ts:70`);
  await expect(review.getByText("t300_70 = 70")).toBeInViewport();
  expect(await review.locator("[data-line]").count()).toBeLessThan(500);

  await page.keyboard.press("/");
  await page.keyboard.type("const t150_7 ");
  await expect(review.getByText("t150_7 = 7")).toBeInViewport();
});

test("allow and land each take one key, and open what is next", async ({ folder, dashboard, page }) => {
  const first = await bendsATest(folder);
  await first.sh("git commit -qam 'Take a fifth off'");
  await first.stop();
  const second = new Agent(folder, "other");
  await second.prompt("Add tax");
  await second.write({
    ...source(SOURCE.total, SOURCE.broken, SOURCE.tax),
    ...suite(TESTS.discount.replace("180", "160"), TESTS.tax),
  });
  await second.stop();
  await second.stop();
  await dashboard.open(folder);
  await page.goto(new URL("?task=001&review=all", page.url()).href);
  const title = dashboard.review.getByRole("heading").first();

  await expect(page.getByRole("navigation", { name: "Views" })).toContainText("2");
  await expect(dashboard.button("Allow")).toBeEnabled();
  await page.keyboard.press("y");
  await expect(title).toHaveText("Add tax");
  await expect(page.getByRole("status", { name: "Last decision" })).toHaveText("Accepted 001.");
  await expect(dashboard.button("Allow, accept and land")).toBeEnabled();
  await page.keyboard.press("l");
  await expect(page.getByRole("status", { name: "Last decision" })).toHaveText("Landed 002. Nothing else needs you.");
  expect(await folder.sh("git show main:src/cart.js")).toContain("exports.tax");
  expect((await shown(folder)).acceptance).toBe("accepted");
});

test("accept takes one key, and a held key or a stray word judges nothing", async ({ project, dashboard, page }) => {
  for (const title of ["First", "Second"]) {
    const { id } = await begin(project, title);
    await project.commit({ [`${title}.txt`]: title }, `Add (${id})`);
    await project.json(["report", id, "-m", "Done", "--commit", "HEAD"], { as: "dev" });
  }
  await dashboard.open(project);
  await dashboard.page.locator("[data-task]", { hasText: "First" }).click();
  await expect(dashboard.title).toHaveText("First");
  await expect(dashboard.button("Accept")).toBeEnabled();
  await page.keyboard.down("a");
  await expect(dashboard.title).toHaveText("Second");
  await expect(dashboard.button("Accept")).toBeEnabled();
  await page.keyboard.down("a");
  await page.keyboard.up("a");
  await page.keyboard.type("a rare era");
  await page.waitForTimeout(1000);

  await page.keyboard.press("b");
  await page.keyboard.type("Half a thought");
  await page.reload();
  await dashboard.button("Block…").click();
  await expect(dashboard.panel.getByLabel("Reason")).toHaveValue("Half a thought");
  expect(await project.json(["judgments"])).toMatchObject([{ action: "accept" }]);
});

test("a check's output can be searched", async ({ project, dashboard, page }) => {
  await configure(project, { tests: "seq 200; echo needle one; seq 200; echo NEEDLE two; seq 200" });
  await begin(project, "Count");
  await dashboard.open(project);
  await dashboard.button("Run checks").click();
  await expect(dashboard.run).toContainText("Finished");
  await dashboard.run.getByLabel("Search the output").fill("needle");
  await page.keyboard.press("Enter");
  await expect(dashboard.run).toContainText("2 of");
  await expect(dashboard.run.locator("mark[aria-current=true]")).toBeInViewport();
});

test("the review screen passes axe and fits its window: light, dark and on a phone", async ({
  folder,
  dashboard,
  page,
}) => {
  await bendsATest(folder);
  await dashboard.open(folder);
  await dashboard.panel.getByRole("link", { name: "Review" }).click();
  await dashboard.button("Comment on test/cart.test.js").click();
  await page.keyboard.type("By keyboard");
  for (const [colorScheme, width] of [
    ["light", 1366],
    ["dark", 1366],
    ["light", 390],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await page.waitForTimeout(500);
    const { violations } = await new AxeBuilder({ page }).analyze();
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
    expect.soft(faults, `${colorScheme}, ${width} px`).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});
