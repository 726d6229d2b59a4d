import { expect, test } from "./dashboard";
import { dispatch } from "./tasks";

test("with no workspace, the page offers to create one", async ({ folder, dashboard }) => {
  await dashboard.open(folder);
  await expect(dashboard.button("Create the workspace")).toBeVisible();
  expect(folder.list(".")).toEqual([]);

  await dashboard.button("Create the workspace").click();
  await expect(dashboard.page.getByText("No tasks yet")).toBeVisible();
  await expect(dashboard.seat("PM")).toContainText("Vacant");
  expect(folder.list(".")).toEqual(expect.arrayContaining(["fcop", "holdpoint.yaml"]));
});

test("seats are given, freed and handed over from the page @journey", async ({ project, dashboard, page }) => {
  const form = page.getByRole("dialog", { name: "Assign a seat" });
  const assignNewcomer = page.locator("[data-agent=newcomer]").getByRole("button", { name: "Assign a seat" });
  await dispatch(project, "Retry webhooks");
  await dashboard.open(project);
  await project.hook("newcomer", { kind: "session_start" });

  await assignNewcomer.click();
  await form.getByLabel("Seat").fill("NOBODY");
  await page.keyboard.press("Enter");
  await expect(form.getByRole("alert")).toContainText("NOBODY");
  await form.getByLabel("Seat").fill("PM.TEMP");
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-role=PM] [data-seat]")).toContainText(["pm", "newcomer"]);

  await dashboard.button("Free PM.TEMP").click();
  await assignNewcomer.click();
  await form.getByLabel("Seat").fill("QA");
  await dashboard.button("Hand over from qa").click();
  await expect(dashboard.seat("QA")).toContainText("newcomer");
  expect(await project.json(["whoami"], { as: "newcomer" })).toMatchObject({ seat: "QA" });
});

test("the theme follows the system until one is chosen, and then is remembered", async ({
  project,
  dashboard,
  page,
}) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await dashboard.open(project);
  const light = await background();

  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);

  await page.getByRole("radio", { name: "Light theme" }).click();
  await page.reload();
  await expect(page.getByRole("radio", { name: "Light theme" })).toBeChecked();
  expect(await background()).toBe(light);
});
