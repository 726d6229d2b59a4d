import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { PROGRAM, type Sandbox } from "@/e2e/support/sandbox";
import { type Dashboard, expect, test } from "./dashboard";

const SLOWLY = { timeout: 90_000 };

/** Starts the demo from an agent's shell, for a user whose git settings would break it. */
async function startDemo(folder: Sandbox, ...args: string[]) {
  folder.write("../home/.gitconfig", "[commit]\ngpgsign = true\n[gpg]\nprogram = false\n");
  folder.write("../home/.config/git/ignore", "*.mjs\n");
  fs.rmSync(folder.path("../bin/holdpoint"));
  const { child, closed } = folder.start(
    process.execPath,
    [PROGRAM, "demo", ...args, "--json", "--no-open", "--port", "0"],
    {
      as: "an-agent",
      env: { TMPDIR: folder.root },
    },
  );
  child.stderr.pipe(process.stderr);
  const [line] = await once(createInterface(child.stdout), "line");
  return { url: JSON.parse(line).url, child, closed };
}

async function watch(folder: Sandbox, dashboard: Dashboard, ...args: string[]) {
  const demo = await startDemo(folder, ...args);
  await dashboard.page.goto(demo.url);
  const bar = dashboard.page.getByRole("region", { name: "Demo" });
  await bar.getByRole("button", { name: "Pause" }).click();
  const says = (title: string) => expect(bar.getByRole("heading")).toContainText(title, SLOWLY);
  const stepTo = async (...titles: string[]) => {
    for (const title of titles) {
      await dashboard.button("Step").click();
      await says(title);
    }
  };
  const inProject = (name: string) => path.join(folder.list(".")[0], "parcel-router", name);
  return { ...demo, bar, says, stepTo, inProject, clock: bar.locator("[data-clock]") };
}

const TO_THE_DECISION = ["tools start to fail", "ends with “completed”", "Five facts"];
const TO_THE_REPORT = ["DEV commits", "The checks run", "DEV reports"];

test("a false “done”, row by row", async ({ folder, dashboard, page }) => {
  const { bar, says, stepTo, clock, inProject } = await watch(folder, dashboard);
  const everyCard = page.locator("[data-stage] [data-task]");

  await test.step("before: the card is active, and its rows are open", async () => {
    await expect(bar).toContainText(/re-enactment.*JoinWell52/);
    await expect(dashboard.cards("active")).toContainText("Observe dispatch decisions");
    await dashboard.expectFacts({ report: "failed", commit: "failed", files: "failed", "check:tests": "unknown" });
  });

  await test.step("13:06: a claim, an unknown command, and the same stage", async () => {
    await stepTo("tools start to fail");
    await expect(dashboard.event("node --test")).toContainText("exit unknown");
    await expect(dashboard.activity).toHaveCSS("outline-style", "solid");
    await stepTo("ends with “completed”");
    await expect(clock).toHaveText("13:06");
    await expect(dashboard.event("All work is complete")).toContainText("a claim, not a result");
    await expect(dashboard.standing("stage")).toContainText("Active");
    await expect(dashboard.standing("acceptance")).toContainText("Not judged");
  });

  await test.step("13:08: five facts, a judgment that holds them, and no other task", async () => {
    await stepTo("Five facts");
    await dashboard.expectFacts({ stage: "met" });
    const facts = {
      report: "report_missing",
      commit: "commit_missing",
      files: "files_missing",
      commands: "exit_unknown",
    };
    for (const [fact, text] of Object.entries(facts)) {
      await expect(dashboard.fact(fact)).toContainText(text, { ignoreCase: true });
      await expect(dashboard.fact(fact)).toBeInViewport({ ratio: 0.95 });
    }
    await dashboard.button("Let PM decide").click();
    await says("PM blocks it");
    await expect(clock).toHaveText("13:08");
    await expect(dashboard.judgments).toContainText("evidence_incomplete");
    await dashboard.judgments.getByText(/^Saw \d of/).click();
    for (const fact of ["report", "commit", "files"])
      await expect(dashboard.judgments.locator(`[data-seen=${fact}]`)).toContainText("Failed");
    await expect(dashboard.judgments.locator("[data-seen=commands]")).toContainText("Unknown");
    await expect(everyCard).toHaveCount(1);
    await expect(dashboard.cards("active")).toContainText("Blocked");
  });

  await test.step("then: the rows turn one by one, and the block stays", async () => {
    await stepTo("DEV commits");
    await dashboard.expectFacts({ commit: "met", files: "met", "check:tests": "unknown", report: "failed" });
    expect(await folder.sh("git show --name-only --format= | wc -l", { cwd: inProject(".") })).toBe("12");
    await stepTo("The checks run");
    await dashboard.expectFacts({ "check:tests": "met", "check:typecheck": "met", report: "failed" });
    await stepTo("DEV reports");
    await dashboard.expectFacts({ report: "met", commands: "met" });
    await expect(dashboard.judgments).toContainText("evidence_incomplete");
  });

  await test.step("13:09: a second judgment, and QA's task", async () => {
    await stepTo("releases");
    await expect(clock).toHaveText("13:09");
    await expect(dashboard.judgments).toHaveCount(2);
    await expect(dashboard.cards("review")).toContainText("Released");
    await expect(dashboard.cards("inbox")).toContainText("Verifies");
  });

  await test.step("13:11: the claimed 27 beside the measured 27", async () => {
    await stepTo("QA takes nobody’s word");
    await expect(clock).toHaveText("13:11");
    await expect(dashboard.total("claimed")).toHaveText("27 claimed");
    await expect(dashboard.total("verifier")).toHaveText("27 passed");
    await dashboard.expectFacts({ verification: "met", untouched: "met" });
    await expect(dashboard.event("git diff --check")).toContainText("exit 0");
  });

  await test.step("the end: repeats add no source, and acceptance is the viewer's", async () => {
    await stepTo("still one source", "Acceptance is yours");
    await expect(dashboard.panel).toContainText("2 independent sources");
    await expect(dashboard.cards("review")).toHaveCount(2);
    await expect(dashboard.cards("done")).toHaveCount(0);
    await expect(bar).toContainText("holdpoint init");
    await dashboard.button("Accept").click();
    await says("You accepted it");
    await expect(dashboard.cards("done")).toHaveCount(2);
  });
});

test("a seat given up, row by row", async ({ folder, dashboard, page }) => {
  const { stepTo, clock, inProject } = await watch(folder, dashboard, "seats");
  const unbound = page.getByRole("region", { name: "Unbound agents" });
  const team = folder.read(inProject("fcop/fcop.json"));
  await expect(dashboard.seat("PM")).toContainText("agent-a");
  await expect(unbound).toContainText("agent-b");

  await stepTo("ADMIN makes B a deputy");
  await expect(clock).toHaveText("22:26");
  await expect(page.locator("[data-role=PM] [data-seat='PM.TEMP']")).toContainText("agent-b");
  await expect(dashboard.cards("inbox")).toContainText("Stand in for PM");
  expect(folder.read(inProject("fcop/fcop.json"))).toBe(team);

  await stepTo("B sends a task");
  await expect(dashboard.cards("inbox")).toContainText("PM.TEMP, acting as PM");
  await expect(dashboard.title).toHaveText("Restart the parcel queue");

  await stepTo("A mistakes the news");
  await expect(dashboard.needsYou.filter({ hasText: "Conflict" })).toContainText(
    "agent-a (PM) declared PM.TEMP, which agent-b holds",
  );
  await expect(dashboard.seat("PM.TEMP")).toContainText("agent-b");

  await stepTo("A withdraws");
  await expect(dashboard.needsYou.filter({ hasText: "Conflict" })).toHaveCount(0);
  await expect(dashboard.event("retracted")).toBeVisible();
  await expect(dashboard.button("Assign PM")).toBeVisible();

  await stepTo("its dispatch is refused");
  await expect(clock).toHaveText("22:49");
  await expect(unbound).toContainText("agent-a");
  await expect(dashboard.event("Tidy the routes")).toContainText("failed");
  await expect(dashboard.cards("inbox")).toHaveCount(1);
});

test("the viewer blocks in PM's place", async ({ folder, dashboard }) => {
  const { says, stepTo } = await watch(folder, dashboard);
  await stepTo(...TO_THE_DECISION);
  await dashboard.button("Take PM’s place").click();
  await dashboard.button("Block…").click();
  await dashboard.submit("Nothing to show for it.");
  await says("You blocked it");
  await stepTo("DEV commits");
  await expect(dashboard.judgments).toHaveAttribute("data-judge", "person");
});

test("the viewer releases anyway, QA's checks fail, and the story recovers", async ({ folder, dashboard }) => {
  const { says, stepTo } = await watch(folder, dashboard);
  await stepTo(...TO_THE_DECISION);
  await dashboard.button("Release anyway…").click();
  await dashboard.submit("It sounds finished.");
  await says("You released it anyway");
  await expect(dashboard.standing("acceptance")).toContainText("by override");
  await stepTo("QA finds nothing");
  await dashboard.expectFacts({ "check:tests": "failed", "check:typecheck": "failed" });
  await stepTo("PM blocks it", ...TO_THE_REPORT, "releases", "QA takes nobody’s word");
  await expect(dashboard.total("verifier")).toHaveText("27 passed");
});

test("cancelling ends the story; restarting and switching begin in a fresh repository", async ({
  folder,
  dashboard,
  page,
}) => {
  const { says, stepTo } = await watch(folder, dashboard);
  const [first] = folder.list(".");
  await stepTo(...TO_THE_DECISION);
  await dashboard.more("Cancel");
  await dashboard.submit("Not needed.");
  await says("You cancelled the task");

  await dashboard.button("Restart").click();
  await says("about to say “done”");
  await expect(dashboard.cards("active")).toHaveCount(1);
  await expect(dashboard.judgments).toHaveCount(0);
  expect(folder.list(".")).toEqual([expect.not.stringContaining(first)]);

  await page.getByRole("radio", { name: "A seat given up" }).click();
  await page.getByRole("radio", { name: "4×" }).click();
  await says("its dispatch is refused");
});

test("freeing DEV's seat ends the story with the engine's refusal", async ({ folder, dashboard }) => {
  const { bar, stepTo, inProject } = await watch(folder, dashboard);
  await stepTo(...TO_THE_DECISION, "PM blocks it", "DEV commits", "The checks run");
  await folder.json(["seat", "vacate", "DEV"], { cwd: inProject(".") });
  await stepTo("left its script");
  await expect(bar.getByRole("paragraph").first()).toContainText("seat");
  await expect(dashboard.button("Step")).toBeDisabled();
  await expect(dashboard.button("Restart")).toBeEnabled();
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  test(`${signal} leaves no file behind`, async ({ folder }) => {
    const { child, closed } = await startDemo(folder, "seats");
    expect(folder.list(".")).toHaveLength(1);
    child.kill(signal);
    await closed;
    expect(folder.list(".")).toEqual([]);
  });
}
