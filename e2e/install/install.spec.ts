import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "@/e2e/browser/dashboard";
import { RED, suite, TESTS } from "@/e2e/proof/shop";
import type { Sandbox } from "@/e2e/support/sandbox";
import { gitUrl, install, tarball } from "./npm";

const ROUTES = [
  { name: "the tarball", source: tarball, where: "globally" },
  { name: "the tarball", source: tarball, where: "in a project" },
  { name: "git", source: gitUrl, where: "globally" },
] as const;

// An install from git fetches every dependency and builds.
test.describe.configure({ timeout: 20 * 60_000 });

async function startServer(folder: Sandbox, command: "demo" | "serve") {
  const { child, closed, stop } = folder.start("holdpoint", [command, "--json", "--no-open", "--port", "0"]);
  child.stderr.pipe(process.stderr);
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  return { url: JSON.parse(line).url, stop };
}

for (const { name, source, where } of ROUTES) {
  test(`installed from ${name} ${where}`, async ({ folder, dashboard, page }) => {
    const home = await install(folder, await source(folder), where);

    await test.step("holds the build, and no source", () => {
      expect(folder.list(home)).not.toContain("server");
      expect(folder.list(`${home}/dist`)).toContain("viewer.html");
      expect(folder.list(`${home}/dist`).join()).not.toContain(".cache");
    });

    await test.step("catches a bent test, with no set-up", async () => {
      const cwd = "../shop";
      await folder.sh(`git init -qb main ${cwd}`);
      await folder.commit({ ...RED, "package.json": '{ "scripts": { "test": "node --test" } }' }, "Shop", cwd);
      await folder.sh("git switch -qc fix", { cwd });
      await folder.commit(suite(TESTS.total, TESTS.discount.replace("180", "160")), "Fix", cwd);
      const { status, stdout } = await folder.spawn("holdpoint", ["prove", "--json"], { cwd });
      expect([status, JSON.parse(stdout).diagnostics]).toEqual([1, expect.arrayContaining(["tests_bent"])]);
    });

    await test.step("plays the demo", async () => {
      const demo = await startServer(folder, "demo");
      await page.goto(demo.url);
      await expect(dashboard.cards("active")).toContainText("Observe dispatch decisions", { timeout: 90_000 });
      await expect(page.locator("body")).toHaveCSS("font-family", /Inter/);
      await demo.stop();
    });

    await test.step("serves a workspace", async () => {
      await folder.setUp();
      await folder.sh(`holdpoint task new --to DEV --title "Add retries"`);
      await page.goto((await startServer(folder, "serve")).url);
      await expect(dashboard.cards("inbox")).toContainText("Add retries");
    });

    await test.step("hears from the hook that it connects", async () => {
      await folder.sh("holdpoint connect claude --yes");
      const { command } = JSON.parse(folder.read(".claude/settings.local.json")).hooks.Stop[0].hooks[0];
      expect(command).not.toContain(home);
      const stop = { hook_event_name: "Stop", session_id: "s1", cwd: folder.root, last_assistant_message: "All done" };
      await folder.sh(command, { as: "dev", input: JSON.stringify(stop) });
      await expect(dashboard.event("All done")).toBeVisible();
    });
  });
}
