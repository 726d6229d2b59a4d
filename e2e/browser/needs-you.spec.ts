import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./dashboard";
import { begin, dispatch } from "./tasks";

test("one list in the page, the tab and the terminal, and each line can be cleared @journey", async ({
  project,
  dashboard,
  page,
}) => {
  test.slow();
  const line = (kind) => page.locator(`[data-need=${kind}]`);
  const press = (kind, name) => line(kind).getByRole("button", { name }).click();
  const rushed = await begin(project, "Rotate the logs");
  await project.json(["accept", rushed.id, "--override", "-m", "The release cannot wait"], { as: "pm" });
  const claimed = await begin(project, "Retry webhooks");
  await project.json(["report", claimed.id, "-m", "All tests pass"], { as: "dev" });
  await dispatch(project, "Document the retries", "--after", claimed.id);
  await project.json(["task", "new", "--to", "OPS", "--title", "Renew the certificate"]);
  await project.json(["issue", "new", "--title", "Staging is down"], { as: "qa" });
  await project.hook("qa", { kind: "waiting", text: "May I run the migration?" });
  await project.hook("spare", { kind: "session_start" });
  project.write("holdpoint.yaml", "checks: { tests: make test }\n");

  const status = await project.json(["status"]);
  const kinds = ["prompt", "claim", "override", "settings", "empty_seat", "issue"];
  expect(status.needs.map(({ kind }) => kind)).toEqual(kinds);
  expect(await project.sh("holdpoint status")).toContain(`holdpoint dismiss ${status.needs[2].id}`);
  expect(await project.refusal(["dismiss", status.needs[2].id], { as: "pm" })).toMatchObject({ code: "not_admin" });
  expect((await project.refusal(["dismiss", status.needs[1].id])).message).toContain("until it is answered");

  await dashboard.open(project);
  await expect(page).toHaveTitle(/^\(6\) /);
  await expect(page.locator("[data-needs-count]")).toHaveText("6");
  await expect(page.locator("link[rel=icon]")).toHaveAttribute("href", /%3E6%3C/);
  await expect(dashboard.needsYou).toHaveCount(3);
  await page.getByRole("link", { name: "3 more" }).click();
  await expect(dashboard.needsYou).toContainText(status.needs.map(({ reason }) => reason.replaceAll("`", "")));
  expect((await new AxeBuilder({ page }).include("main").analyze()).violations).toEqual([]);

  await press("override", "Acknowledge");
  await press("issue", "Close issue");
  await page.getByRole("dialog").getByLabel("Reason").fill("It is back");
  await page.keyboard.press("Enter");
  await press("empty_seat", "Seat spare");
  await press("settings", "Read the edit");
  await dashboard.button("Accept these settings").click();
  await project.hook("qa", { kind: "message", text: "Thanks" });
  await expect(dashboard.needsYou).toHaveText([/DEV reports done/]);
  await line("claim").getByRole("link", { name: "Judge" }).click();
  await expect(dashboard.title).toContainText("Retry webhooks");
  await project.json(["block", claimed.id, "-m", "No commit"]);
  await expect(page).toHaveTitle(/^orders-api/);
  await expect(page.locator("link[rel=icon]")).toHaveAttribute("href", /icon\.svg/);
  expect((await project.json(["status"])).count).toBe(0);
});

test("a card follows its dependencies to the root cause, as task show does", async ({ project, dashboard }) => {
  const first = await dispatch(project, "Add the column");
  const second = await dispatch(project, "Fill the column", "--after", first.id);
  const third = await dispatch(project, "Drop the old column", "--after", second.id);
  await dashboard.open(project);
  const why = dashboard.card(third.id, "inbox").locator("[data-stuck]");
  await expect(why).toHaveText("Waits for 002");

  await project.sh("holdpoint seat vacate DEV");
  await expect(why).toHaveText("Waits for 002 → 001: Nobody holds DEV");
  await project.json(["task", "cancel", first.id, "-m", "Not needed"]);
  await expect(why).toHaveText("Waits for 002 → 001: it was cancelled");
  await expect(dashboard.needsYou).toHaveText([/Dead end.*002/]);
  expect(await project.sh(`holdpoint task show ${third.id}`)).toMatch(/Stuck +Waits for 002 → 001: it was cancelled/);
});

test("notifications come on request, and only for new lines", async ({ project, dashboard, page }) => {
  const told: string[] = [];
  await page.exposeFunction("tell", (body) => told.push(body));
  await page.addInitScript(`
    document.hasFocus = () => false;
    window.Notification = class extends EventTarget {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor(title, { body }) { super(); tell(body); }
    };`);
  const raise = (title) => project.json(["issue", "new", "--title", title]);
  await dashboard.open(project);
  await dashboard.goTo("Needs you");
  await raise("Before asking");
  await expect(dashboard.needsYou).toHaveCount(1);
  await page.getByRole("switch", { name: "Desktop notifications" }).click();
  await expect(page.getByRole("switch")).toBeChecked();
  await page.reload();
  await expect(page.getByRole("switch")).toBeChecked();
  await raise("After asking");
  await expect.poll(() => told).toEqual([expect.stringContaining("After asking")]);
});

test("handoffs and drafts come and go live, and lead to their views", async ({ project, dashboard, page }) => {
  await dashboard.open(project);
  await page.goto(`${page.url().split("?")[0]}?view=needs-you`);
  await project.json(["handoff", "send", "--to", "ADMIN", "--topic", "Keys", "-m", "Rotate them"], { as: "dev" });
  project.write("_inbox/notes.md");
  await expect(dashboard.needsYou).toHaveText([/DEV sent you a handoff.*Keys/, /notes.md waits/]);
  await page.getByRole("link", { name: "Read", exact: true }).click();
  await expect(page.getByRole("article")).toContainText("Rotate them");
  await page.goBack();
  await expect(dashboard.needsYou).toHaveCount(1);
  await page.getByRole("link", { name: "Triage" }).click();
  await expect(page.locator("[data-draft]")).toContainText("notes.md");
});

test("the person cures a dead end, and claims and reports a task of their own", async ({
  project,
  dashboard,
  page,
}) => {
  const first = await dispatch(project, "Order the key");
  const own = await project.json(["task", "new", "--to", "ADMIN", "--title", "Sign it", "--after", first.id], {
    as: "pm",
  });
  await project.json(["task", "cancel", first.id, "-m", "Not needed"]);
  await dashboard.open(project);
  await page.goto(`${page.url().split("?")[0]}?task=${own.name}`);
  await dashboard.panel.getByRole("button", { name: "Stop waiting" }).click();
  await page.getByRole("dialog").getByLabel("Reason").fill("We have a key");
  await page.keyboard.press("Enter");
  await dashboard.panel.getByRole("button", { name: "Claim", exact: true }).click();
  await page.getByLabel("What you did").fill("Signed");
  await page.reload();
  await expect(page.getByLabel("What you did")).toHaveValue("Signed");
  await dashboard.button("File report").click();
  await expect(page.getByLabel("What you did")).toBeHidden();
  expect(await project.json(["task", "show", own.id])).toMatchObject({
    stage: "active",
    after: [],
    claim: { kind: "report" },
  });
});
