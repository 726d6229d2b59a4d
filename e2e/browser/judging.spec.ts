import { expect, test } from "./dashboard";
import { begin, writeTask } from "./tasks";

test("an override needs a reason, and stays marked", async ({ project, dashboard }) => {
  const { id } = await begin(project, "Drop the legacy index");
  await dashboard.open(project);

  await dashboard.button("Release anyway…").click();
  await expect(dashboard.button("Override and release 001")).toBeDisabled();
  await dashboard.page.keyboard.type("Ran by hand, as agreed");
  await dashboard.page.keyboard.press("Control+Enter");

  await expect(dashboard.card(id, "review")).toContainText("By override");
  await expect(dashboard.judgments).toContainText("By override");
  await expect(dashboard.judgments).toContainText("Ran by hand, as agreed");
  await dashboard.expectFacts({ commit: "failed" });
});

test("facts that change under an open form must be seen before they are judged @journey", async ({
  project,
  dashboard,
}) => {
  const { id } = await begin(project, "Retry webhooks");
  await dashboard.open(project);
  await dashboard.button("Release anyway…").click();

  await project.commit({ "src/retry.ts": "export {};\n" });
  await expect(dashboard.panel.getByRole("alert")).toContainText("Commit is now met");
  await dashboard.submit("No report is needed");
  await expect(dashboard.panel.locator("[data-refusal=evidence_changed]")).toBeVisible();
  expect(await project.json(["judgments"])).toEqual([]);

  await dashboard.button("I have seen them").click();
  await dashboard.button("Override and release 001").click();
  await expect(dashboard.card(id, "review")).toBeVisible();
});

test("a person, an agent and an outside review look different, and tampering shows", async ({ project, dashboard }) => {
  const { id } = await begin(project, "Cache the project graph");
  const { judgment } = await project.json(["block", id, "-m", "No commit yet"], { as: "pm" });
  await project.json(["block", id, "-m", "Still none"]);
  project.write(
    "fcop/reviews/REVIEW-20260425-001-QA-on-cache.md",
    `---\nprotocol: fcop\nversion: 1\nsubject_ref: ${id}\nreviewer_role: QA\ndecision: approved\n---\nLooks fine.\n`,
  );
  await dashboard.open(project);

  const by = (judge: string) => dashboard.panel.locator(`[data-judge=${judge}]`);
  await expect(by("agent")).toContainText("PM agent pm");
  await expect(by("person")).toContainText("ADMIN person");
  await expect(by("other")).toContainText("QA outside review");
  await expect(by("other")).toContainText("opens no gate");
  await expect(dashboard.standing("acceptance")).toContainText("Blocked");

  project.write(judgment.path, project.read(judgment.path).replaceAll("No commit yet", "All is well"));
  await expect(by("agent")).toContainText("Edited");
  await expect(by("agent")).toContainText("No commit yet");
});

test("a task in done that nobody judged says so", async ({ project, dashboard }) => {
  const { id } = writeTask(project, "done", 1, "Pin the build image");
  await dashboard.open(project);

  await expect(dashboard.card(id, "done")).toContainText("Never judged");
  await expect(dashboard.standing("stage")).toContainText("Done");
  await expect(dashboard.standing("acceptance")).toContainText("Never judged");
});

test("on a phone a form opens in view, on its first field, and Esc closes it", async ({ project, dashboard, page }) => {
  await begin(project, "Rotate the logs");
  await page.setViewportSize({ width: 390, height: 500 });
  await dashboard.open(project);

  await dashboard.more("Reassign…");
  await expect(dashboard.panel.getByLabel("New seat")).toBeFocused();
  await expect(dashboard.button("Reassign 001")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(dashboard.button("Block…")).toBeVisible();
});

test("a read-only server offers no action, and says why", async ({ project, dashboard }) => {
  await begin(project, "Rotate the logs");
  await dashboard.open(project, ["--port", "0", "--read-only"]);

  await expect(dashboard.panel).toContainText("--read-only");
  await expect(dashboard.button("Block…")).toHaveCount(0);
  for (const name of ["Free DEV", "Assign OPS"]) await expect(dashboard.button(name)).toHaveCount(0);
  await dashboard.page.keyboard.press("b");
  await expect(dashboard.panel.getByLabel("Reason")).toHaveCount(0);
});
