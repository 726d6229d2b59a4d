import { AxeBuilder } from "@axe-core/playwright";
import { expect, test, VIEWS } from "./dashboard";
import { begin, dispatch } from "./tasks";

async function faultsOf(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  return [
    ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`)),
    ...(overflow > 0 ? [`The page scrolls ${overflow} px sideways`] : []),
  ];
}

test("every view passes axe and fits its window: light, dark and on a phone", async ({ project, dashboard, page }) => {
  test.slow();
  await dispatch(project, "Drop the legacy index");
  const { id } = await begin(project, "Cache the project graph", "--file", "src/cache.ts");
  await project.hook("dev", { kind: "shell", command: "npm test", exit: 1 });
  await project.json(["report", id, "-m", "Cached"], { as: "dev" });
  await project.json(["block", id, "-m", "No commit yet"]);
  await dashboard.open(project);

  const looks = [
    { colorScheme: "light", width: 1440 },
    { colorScheme: "dark", width: 1440 },
    { colorScheme: "light", width: 390 },
  ] as const;
  for (const view of VIEWS) {
    await dashboard.goTo(view);
    await expect.soft(page.getByRole("main")).toContainText(/\w+ \w+/);
    for (const { colorScheme, width } of looks) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      expect.soft(await faultsOf(page), `${view}, ${colorScheme}, ${width} px`).toEqual([]);
    }
  }

  await dashboard.button("More views").click();
  expect(await faultsOf(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(dashboard.button("More views")).toBeFocused();

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(await faultsOf(page)).toEqual([]);
});
