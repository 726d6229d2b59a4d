import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import type { Sandbox } from "@/e2e/support/sandbox";
import { type Dashboard, expect, test } from "./dashboard";
import { begin } from "./tasks";

const CLAIM = "All done. </script><img src=x onerror='throw new Error()'>";

/** A false "done", a block, the delivery and its acceptance. */
async function playIncident(project: Sandbox) {
  const { id } = await begin(project, "Add retries", "--file", "src/retry.ts");
  await project.hook("dev", { kind: "shell", command: "npm test", exit: { kind: "unknown" } });
  await project.hook("dev", { kind: "turn_end", text: CLAIM });
  await project.json(["block", "1", "-m", "Nothing to show for it."], { as: "pm" });
  const commit = await project.commit({ "src/retry.ts": "export const retries = 3;\n" });
  await project.json(["report", "1", "-m", "Delivered.", "--commit", commit], { as: "dev" });
  await project.json(["accept", "1", "-m", "Seen."], { as: "pm" });
  return id;
}

async function expectTheIncident(dashboard: Dashboard, id: string) {
  const { page } = dashboard;
  await expect(page.getByText("This is the past", { exact: true })).toBeVisible();
  await expect(dashboard.card(id, "done")).toBeVisible();
  await dashboard.panel.getByRole("link", { name: "Review" }).click();
  await expect(dashboard.review.getByText("retries = 3")).toBeVisible();
  await dashboard.review.getByRole("link", { name: "Back" }).click();

  await page.locator("[data-lane=DEV] [data-mark=claim]").first().click();
  await expect(dashboard.card(id, "active")).toBeVisible();
  await expect(dashboard.panel.getByRole("blockquote")).toHaveText(CLAIM);
  await expect(dashboard.judgments).toHaveCount(0);
  await expect(dashboard.fact("commit")).toContainText("No commit has been made");
  await expect(dashboard.fact("files")).toContainText("Not recorded");
  await expect(dashboard.event("Delivered.")).toHaveCount(0);

  await dashboard.button("Next mark").click();
  await expect(dashboard.judgments).toContainText("Nothing to show for it.");
  await dashboard.expectFacts({ commit: "failed", files: "failed" });
  await expect(page.getByRole("button", { name: /^(Block|Release|Run checks)/, disabled: false })).toHaveCount(0);
}

test("the panels show each moment as it stood, and a link returns to it", async ({ project, dashboard, page }) => {
  const id = await playIncident(project);
  await dashboard.open(project);
  await dashboard.goTo("Replay");
  await expectTheIncident(dashboard, id);

  await expect(page).toHaveURL(/at=/);
  await page.reload();
  await expect(dashboard.card(id, "active")).toContainText("Blocked");

  await page.keyboard.press("Home");
  await expect(dashboard.cards("active")).toHaveCount(0);
  await expect(dashboard.seat("DEV")).toContainText("Vacant");
  await page.getByRole("radio", { name: "32×" }).click();
  await dashboard.button("Play").click();
  await expect(dashboard.card(id, "done")).toBeVisible();
});

test("an exported page replays from disk with the server stopped @journey", async ({ project, dashboard, page }) => {
  const id = await playIncident(project);
  const server = await dashboard.open(project);
  await dashboard.card(id, "done").click();
  const download = page.waitForEvent("download");
  await dashboard.button("Export").click();
  await expect(page.getByRole("dialog", { name: "The package's digest" })).toContainText(/[0-9a-f]{64}/);
  await (await download).saveAs(project.path("../evidence.zip"));
  await page.goto("about:blank");
  await server.stop();

  expect((await project.run(["verify", "../evidence.zip"])).status).toBe(0);
  const [viewer] = Object.values(
    unzipSync(fs.readFileSync(project.path("../evidence.zip")), {
      filter: ({ name }) => name.endsWith("/replay.html"),
    }),
  );
  project.write("../replay.html", strFromU8(viewer));
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(pathToFileURL(project.path("../replay.html")).href);
  await expectTheIncident(dashboard, id);
  expect(fetched.filter((url) => !/^(file|data):/.test(url))).toEqual([]);
});
