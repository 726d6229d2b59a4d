import fs from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "./dashboard";
import { begin } from "./tasks";

const visit = (page: Page, query: string) => page.goto(`${new URL(page.url()).origin}/?${query}`);

test("what is typed outlives leaving, a reload and a dropped connection", async ({ project, dashboard, page }) => {
  test.slow();
  await project.json(["handoff", "send", "--to", "ADMIN", "--topic", "Keys", "-m", "Rotate them"], { as: "dev" });
  await project.json(["issue", "new", "--title", "Staging is down"]);
  project.write("_inbox/notes.md");
  const server = await dashboard.open(project);
  const forms = [
    ["view=issues", null, "Reason"],
    ["view=issues", "New issue", "Description"],
    ["view=issues", "New task", "Description"],
    ["view=needs-you", "Close issue", "Reason"],
    ["view=sharing&pane=quarantine", "Reject", "Reason"],
    ["view=handoffs", "New handoff", "Purpose"],
    ["view=handoffs", null, "Your reply"],
  ] as const;
  const reach = async ([query, button, label]: (typeof forms)[number]) => {
    await visit(page, query);
    if (button) await dashboard.button(button).click();
    return page.getByLabel(label);
  };
  for (const form of forms) await (await reach(form)).fill(`写 ${form[2]}`);
  for (const form of forms) await expect(await reach(form)).toHaveValue(`写 ${form[2]}`);

  await server.stop();
  await expect(dashboard.button("Reply")).toBeDisabled();
  await page.getByLabel("Your reply").fill("Typed offline");
  await project.serve(["--port", server.port]);
  await dashboard.button("Reply").click();
  await expect(page.getByRole("article").last()).toContainText("Typed offline");
  await expect(page.getByLabel("Your reply")).toHaveValue("");
});

test("Judgments and Issues follow the files, and an issue is reopened", async ({ project, dashboard, page }) => {
  const { id } = await begin(project, "Add retries");
  const issue = await project.json(["issue", "new", "--title", "Staging is down", "-m", "Since noon"]);
  await dashboard.open(project);
  await visit(page, "view=judgments");
  await expect(page.getByText("No judgments yet")).toBeVisible();
  await project.json(["block", id, "-m", "No commit"]);
  await expect(page.locator("[data-judgment]")).toHaveText([/No commit.*Now \d of \d met/]);
  project.write(
    "fcop/reviews/REVIEW-20260425-009-QA-on-nothing.md",
    "---\nreviewer_role: QA\ndecision: approved\n---\n\nFine\n",
  );
  await expect(page.locator("[data-judgment]")).toHaveCount(2);

  await visit(page, "view=issues");
  const panel = page.getByRole("article", { name: "Issue" });
  await expect(panel).toContainText("Since noon");
  await project.json(["issue", "close", issue.id, "-m", "Restarted"]);
  await expect(panel).toContainText("Restarted");
  project.write(issue.path, project.read(issue.path).replace("noon", "dawn"));
  await expect(panel).toContainText("Since dawn");
  await panel.getByLabel("Reason").fill("Down again");
  await dashboard.button("Reopen issue").click();
  await expect(panel.getByRole("region", { name: "Reopening" })).toContainText(/Reopened by ADMIN.*Down again/);
  expect(await project.json(["issue", "list"])).toHaveLength(1);
});

test("Replay that was opened offline comes back, and its export ends as the live page does", async ({
  project,
  dashboard,
  page,
}) => {
  await begin(project, "Add retries", "--no-commit", "--file", "src/retry.ts");
  project.write("src/retry.ts");
  const server = await dashboard.open(project);
  await dashboard.expectFacts({ files: "met" });
  await server.stop();
  await expect(dashboard.connection).toHaveText("Offline");
  await page.evaluate(`history.pushState(null, "", "?view=replay"); dispatchEvent(new Event("popstate"))`);
  await expect(page.getByText("Waiting for the connection")).toBeVisible();
  await project.serve(["--port", server.port]);

  const download = page.waitForEvent("download");
  await dashboard.button("Export span").click();
  const files = unzipSync(fs.readFileSync(await (await download).path()), {
    filter: ({ name }) => name.endsWith("/replay.html"),
  });
  project.write("../replay.html", strFromU8(Object.values(files)[0]));
  await page.goto(pathToFileURL(project.path("../replay.html")).href);
  await dashboard.expectFacts({ files: "met" });
});
