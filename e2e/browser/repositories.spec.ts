import fs from "node:fs";
import path from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page, WebSocketRoute } from "@playwright/test";
import { Sandbox } from "@/e2e/support/sandbox";
import type { Listing } from "@/lib/api/messages";
import { expect, test as base } from "./dashboard";
import { begin } from "./tasks";

/** A second project whose folder has the same name as the first's. */
const test = base.extend<{ fork: Sandbox }>({
  fork: async ({ project }, provide) => {
    const folder = path.join(project.base, "fork");
    fs.mkdirSync(folder);
    const fork = new Sandbox(folder);
    project.defer(() => fork.dispose());
    await fork.setUp();
    await provide(fork);
  },
});

async function claimDone(project: Sandbox, title: string) {
  const task = await begin(project, title);
  await project.json(["report", task.id, "-m", `${title}: finished`], { as: "dev" });
  return task;
}

async function expectSound(page: Page) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}

test("two projects share a page, and each action lands in its own", async ({ project, fork, dashboard, page }) => {
  test.slow();
  const [{ id }] = await Promise.all([claimDone(project, "Paginate the history"), claimDone(fork, "Retry webhooks")]);
  await Promise.all([project, fork].map((one) => one.run(["seat", "declare", "PM"], { as: "stranger" })));
  await page.setViewportSize({ width: 1280, height: 800 });
  await dashboard.open(project, [project.root, fork.root, "--port", "0"]);
  const switcher = dashboard.button(/^Switch workspace/);
  await expect(page).toHaveTitle(/^\(4\) holdpoint-test-\w+\/orders-api/);
  await expect(dashboard.title).toHaveText("Paginate the history");

  await test.step("the choice is made by keyboard, and survives links and a reload", async () => {
    await page.keyboard.press("w");
    await expect(page.getByRole("menuitemradio").first()).toBeFocused();
    await expectSound(page);
    await page.keyboard.press("f");
    await expect(page.getByRole("menuitemradio", { name: /^fork/ })).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(switcher).toHaveText("fork/orders-api");
    await expect(switcher).toBeFocused();
    await dashboard.card(id, "active").click();
    await dashboard.goTo("Issues");
    await dashboard.goTo("Board");
    await page.reload();
    await expect(dashboard.title).toHaveText("Retry webhooks");
    const chosen = `workspace=${new URL(page.url()).searchParams.get("workspace")}`;
    await expect(page.locator(`a[href^="?"]:not([href*="${chosen}"], [aria-label="Needs you"] *)`)).toHaveCount(0);
  });

  await test.step("one list answers for a workspace that is not open", async () => {
    await dashboard.goTo("Needs you");
    await expect(dashboard.needsYou).toHaveCount(4);
    await expectSound(page);
    const others = dashboard.needsYou.filter({ hasText: "holdpoint-test-" });
    await others.filter({ hasText: "Conflict" }).getByRole("button", { name: "Dismiss" }).click();
    await expect(page).toHaveTitle(/^\(3\) fork/);
    expect((await project.json(["seat", "list"])).conflicts).toHaveLength(0);
    expect((await fork.json(["seat", "list"])).conflicts).toHaveLength(1);
    await others.getByRole("link").first().click();
    await expect(dashboard.title).toHaveText("Paginate the history");
  });

  await test.step("the overview follows both", async () => {
    await page.keyboard.type("gw");
    const card = page.getByRole("article", { name: "fork/orders-api" });
    await expect(card).toContainText("Needs you 2");
    await begin(fork, "Sign webhooks");
    await expect(card.locator("[data-count=active]")).toHaveText("2");
    expect((await page.getByRole("banner").boundingBox()).height, "the header keeps to one line").toBeLessThan(50);
    await page.setViewportSize({ width: 390, height: 800 });
    await expectSound(page);
  });

  await test.step("no workspace stands in for one that is not here", async () => {
    await page.goto(new URL(`/?workspace=gone&task=${id}`, page.url()).href);
    await expect(page.getByRole("heading", { name: "That workspace is not here" })).toBeVisible();
    await page.getByRole("link", { name: "fork/orders-api" }).click();
    await expect(switcher).toHaveText("fork/orders-api");
  });

  await test.step("an offline workspace is stale, and only its own actions are off", async () => {
    let wire: WebSocketRoute;
    let listings: Listing[] = [];
    await page.routeWebSocket(/socket\.io/, (socket) => {
      wire = socket;
      socket.connectToServer().onMessage((frame) => {
        if (String(frame).startsWith('42["directory"')) listings = JSON.parse(String(frame).slice(2))[1].workspaces;
        socket.send(frame);
      });
    });
    const list = (...workspaces: Listing[]) =>
      wire.send(`42${JSON.stringify(["directory", { workspaces, redis: "connected" }])}`);
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.reload();
    await expect(dashboard.button("Block…")).toBeEnabled();

    const lastHeard = new Date().toISOString();
    list(listings[0], { ...listings[1], machine: "lab", local: false, online: false, lastHeard });
    await expect(switcher).toHaveText("orders-api on lab");
    await expect(page.getByText("lab is offline").locator("..").locator("time")).toHaveAttribute("datetime", lastHeard);
    await expect(dashboard.button("Block…")).toBeDisabled();
    await dashboard.goTo("Needs you");
    await expect(dashboard.needsYou).toHaveText([/Paginate/, /Offline/, /Offline/]);
    await expect(dashboard.button("Dismiss")).toBeDisabled();
    await page.keyboard.type("gw");
    await expect(page.getByRole("article", { name: "on lab" })).toContainText("Offline. Last heard");
    await expectSound(page);

    list();
    await expect(page.getByRole("heading", { name: "Waiting for workspaces" })).toBeVisible();
  });
});
