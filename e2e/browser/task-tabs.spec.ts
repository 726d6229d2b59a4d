import { expect, test } from "./dashboard";
import { begin } from "./tasks";

const SOURCE = `// Waits longer each time.\nexport function delay(attempt: number): number {\n  return 2 ** attempt * "<i>".length;\n}\n`;

test("the diff marks forbidden paths and sets other commits apart @journey", async ({ project, dashboard, page }) => {
  const { id } = await begin(project, "Back off on retries", "--untouched", "db/**");
  await project.json(["task", "start", "Write the notes"], { as: "qa" });
  await project.commit({ "NOTES.md": "By someone\n" }, "Jot down notes");
  await project.commit({ "src/delay.ts": SOURCE, "db/schema.sql": "DROP TABLE jobs;\n" }, `Back off (${id})`);
  await dashboard.open(project);
  await dashboard.card(id, "active").click();
  await dashboard.tab("Commits").click();
  await expect(page).toHaveURL(/tab=diff/);
  await page.reload();

  await expect(page.getByRole("region", { name: "Own commits" })).toContainText("Forbidden path");
  await expect(page.getByRole("region", { name: "Unattributed commits" })).toContainText("Jot down notes");

  await page.getByRole("link", { name: "Back off (" }).click();
  const file = (path: string) => dashboard.review.locator(`[data-diff="${path}"]`);
  await expect(file("db/schema.sql")).toContainText("Forbidden path");
  await expect(file("src/delay.ts")).not.toContainText("Forbidden path");
  await expect(dashboard.review.getByText(`"<i>".length`)).toBeVisible();
  await expect(file("NOTES.md")).toHaveCount(0);
});

test("the timeline grows as things happen to the task", async ({ project, dashboard }) => {
  const { id } = await begin(project, "Rotate the logs");
  await project.hook("dev", { kind: "shell", command: "make rotate", exit: { kind: "code", code: 2 } });
  await dashboard.open(project);
  await dashboard.tab("Timeline").click();

  const timeline = dashboard.panel.getByRole("list", { name: "Timeline" });
  await expect(timeline.locator("[data-event=shell]")).toContainText("exit 2");
  await project.json(["report", id, "-m", "Rotated"], { as: "dev" });
  await project.json(["block", id, "-m", "The command failed"], { as: "pm" });
  await expect(timeline.getByRole("listitem")).toContainText(["make rotate", "a claim, not a result", "Blocked"]);
});
