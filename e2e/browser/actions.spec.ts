import AxeBuilder from "@axe-core/playwright";
import { bash, send } from "@/e2e/agents/support";
import { expect, test } from "./dashboard";

async function edit(project, agent, before, after) {
  const tool_input = { file_path: project.path("limits.ts"), old_string: before, new_string: after };
  const call = { session_id: agent, tool_name: "Edit", tool_use_id: `edit-${after}`, tool_input };
  await send(project, "claude", { ...call, hook_event_name: "PreToolUse" });
  project.write("limits.ts", project.read("limits.ts").replace(before, after));
  await send(project, "claude", { ...call, hook_event_name: "PostToolUse", tool_response: {} });
}

test("verdicts, diffs and a collision show in the stream, the pane and the terminal", async ({
  project,
  dashboard,
  page,
}) => {
  project.write("limits.ts", "export const retries = 1;\n");
  await edit(project, "qa", "1", "2");
  await project.commit({ "limits.ts": "export const retries = 2;\n" });
  await dashboard.open(project);
  await edit(project, "dev", "2", "3");
  expect((await project.json(["actions"])).collisions).toEqual([]);
  await edit(project, "qa", "3", "4");
  await send(project, "claude", bash("PreToolUse", "git push"));

  await expect(dashboard.event("collision")).toHaveCount(2);
  await dashboard.activity.getByLabel("Filter by colour").selectOption("Red");
  await expect(dashboard.event("limits.ts")).toHaveCount(0);
  await expect(dashboard.event("git push")).toContainText("breach observed");

  await dashboard.goTo("Sharing");
  await expect(page.getByRole("region", { name: "Guard" })).toContainText("set to observe");
  await expect(page.locator("[data-collision]")).toContainText(/limits\.ts.*DEV made 1 edit.*QA made 1 edit/);
  await expect(page.locator("[data-action=red]")).toContainText("Enforce would deny this.");
  await page.getByRole("button", { name: "Diff" }).first().click();
  await expect(page.locator("[data-change=added]")).toContainText("retries = 4");
  expect((await new AxeBuilder({ page }).include("main").analyze()).violations).toEqual([]);
  expect(await project.sh("holdpoint actions --diff")).toMatch(
    /Collisions \(1\)[^]*git push[^]*\+export const retries = 4/,
  );
});
