import { expect, test } from "./dashboard";
import { begin } from "./tasks";

test("keys go to every view, and never fire in a field or a dialog", async ({ project, dashboard, page }) => {
  await begin(project, "Cache the project graph");
  await dashboard.open(project);
  const current = page.getByRole("navigation", { name: "Views" }).locator("[aria-current]");

  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to content" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main")).toBeFocused();

  for (const view of ["Needs you", "Judgments", "Issues", "Trends", "Health", "Replay", "Board"]) {
    await page.keyboard.type(`g${view[0].toLowerCase()}`);
    await expect(current).toContainText(view);
  }
  await page.keyboard.type("gb");
  await expect(dashboard.panel.getByLabel("Reason")).toBeHidden();

  await page.keyboard.type("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Run checks");
  await page.keyboard.type("gt");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("main")).toBeFocused();
  await page.keyboard.type("/gt?");
  await expect(page.getByLabel("Search the activity")).toHaveValue("gt?");
  await expect(current).toHaveText("Board");
});

test("panes resize by keyboard, and a reload keeps them and the stream's filters", async ({
  project,
  dashboard,
  page,
}) => {
  await begin(project, "Cache the project graph");
  await dashboard.open(project);
  const sizes = async () => {
    const [task, stream] = await Promise.all([dashboard.panel.boundingBox(), dashboard.activity.boundingBox()]);
    return { task: Math.round(task.width), stream: Math.round(stream.height) };
  };
  const before = await sizes();
  await page.getByRole("separator", { name: "Resize the board" }).press("ArrowLeft");
  await page.getByRole("separator", { name: "Resize the stream" }).press("ArrowUp");
  await dashboard.activity.getByLabel("Filter by kind").selectOption("Edits");
  const after = await sizes();
  expect(after.task).toBeGreaterThan(before.task);
  expect(after.stream).toBeGreaterThan(before.stream);

  await page.reload();
  await expect(dashboard.activity.getByLabel("Filter by kind")).toHaveValue("Edits");
  await expect.poll(sizes).toEqual(after);
});

test("--host serves that address alone, to a page with no clipboard API", async ({
  project,
  dashboard,
  page,
  request,
}) => {
  test.skip(process.platform !== "linux", "Only Linux answers on 127.0.0.2 unasked.");
  await begin(project, "Cache the project graph");
  await page.addInitScript(() => {
    Reflect.deleteProperty(Navigator.prototype, "clipboard");
    Reflect.deleteProperty(Crypto.prototype, "randomUUID");
  });
  const { url, port } = await dashboard.open(project, ["--port", "0", "--host", "127.0.0.2", "--read-only"]);
  expect(new URL(url).hostname).toBe("127.0.0.2");

  const status = async (address, headers = {}) => (await request.get(address, { headers, maxRedirects: 0 })).status();
  expect(await status(new URL(url).origin)).toBe(401);
  expect(await status(url, { Host: `localhost:${port}` })).toBe(403);
  expect(await status(url, { Origin: `http://127.0.0.1:${port}` })).toBe(403);

  await dashboard.button("Read-only").click();
  await expect(page.getByRole("dialog")).toContainText("--read-only");
  await page.keyboard.press("Escape");
  await dashboard.goTo("Replay");
  await dashboard.button("Copy link").click();
  await expect(dashboard.button("Copied")).toBeVisible();
});
