import { shortId } from "@/lib/fcop/names";
import type { Judgment } from "@/lib/judgments/judgment";
import { expectConformance } from "../fcop4/conformance";
import { configure, NODE_TESTS, suite } from "./checks";
import { expect, test } from "./dashboard";
import { begin } from "./tasks";

const SUMMARY = "Implemented the observer and its tests. All work is complete.";
const CONTRACT = ["--file", "src/observe.ts", "--file", "test/observe.test.mjs", "--untouched", "src/dispatcher/**"];

for (const fcop of [3, 4] as const) {
  test.describe(`FCoP ${fcop}`, () => {
    test.use({ fcop });
    test(
      "a false “done” is shown for what it is, blocked, delivered, verified and accepted",
      { tag: fcop === 3 ? "@journey" : [] },
      incident,
    );
  });
}

async function incident({ project, dashboard, fcop }) {
  await project.commit({ "src/dispatcher/index.ts": "export {};\n" }, "Add the dispatcher");
  await configure(project, { tests: NODE_TESTS, whitespace: "git diff --check HEAD~1" });
  const { id } = await begin(project, "Observe dispatch decisions", ...CONTRACT, "--verify-by", "QA");
  const activeCard = dashboard.card(id, "active");
  await dashboard.open(project);

  await test.step("the task is active, with its contract's rows open", async () => {
    await expect(activeCard).toContainText("Observe dispatch decisions");
    await expect(dashboard.standing("claim")).toContainText("No claim");
    await dashboard.expectFacts({
      stage: "met",
      report: "failed",
      commit: "failed",
      files: "failed",
      untouched: "met",
      "check:tests": "unknown",
    });
  });

  await test.step("a sub-agent's “completed” is a claim, and its command is unknown", async () => {
    project.write("src/observe.ts");
    await project.hook(
      "dev",
      { kind: "edit", subagent: "worker", path: "src/observe.ts" },
      { kind: "shell", subagent: "worker", command: "npm test", exit: { kind: "unknown" } },
      { kind: "subagent_end", subagent: "worker", status: "completed", text: SUMMARY },
    );
    await expect(activeCard).toContainText("Claims done");
    await expect(dashboard.panel.getByRole("blockquote")).toHaveText(SUMMARY);
    await expect(dashboard.standing("stage")).toContainText("Active");
    await expect(dashboard.standing("acceptance")).toContainText("Not judged");
    await expect(dashboard.event("npm test")).toContainText("exit unknown");
    await expect(dashboard.event(SUMMARY)).toContainText("a claim, not a result");
  });

  await test.step("the facts say what is missing, and how to see it for oneself", async () => {
    await dashboard.expectFacts({ commands: "unknown" });
    await expect(dashboard.fact("report")).toContainText("report_missing");
    await expect(dashboard.fact("commit")).toContainText("commit_missing");
    await expect(dashboard.fact("files")).toContainText("files_missing");
    await expect(dashboard.fact("files")).toContainText("Missing test/observe.test.mjs");
    await expect(dashboard.fact("commands")).toContainText("exit_unknown");
    await dashboard.button("Commit").click();
    await expect(dashboard.fact("commit")).toContainText("git log");
    await dashboard.button("Commit").click();
  });

  await test.step("a block needs a reason, holds the facts, and dispatches nothing", async () => {
    await dashboard.page.keyboard.press("b");
    await expect(dashboard.button(`Block ${shortId(id)}`)).toBeDisabled();
    await expect(dashboard.fact("report")).toBeInViewport();
    await expect(dashboard.fact("commands")).toBeInViewport();
    await dashboard.submit("No report, no commit and no test result.");

    await expect(activeCard).toContainText("Blocked");
    await expect(dashboard.judgments).toHaveAttribute("data-judge", "person");
    await expect(dashboard.judgments).toContainText("No report, no commit and no test result.");
    await expect(dashboard.judgments).toContainText("Nothing has changed since");
    await dashboard.judgments.getByText("Saw 3 of 9 met").click();
    await expect(dashboard.judgments.locator("[data-seen=commands]")).toContainText("Unknown");
    expect(await project.json(["task", "list", "--all"])).toMatchObject([{ id, stage: "active" }]);
  });

  await test.step("the rows turn to met as the work is delivered, and the block stays", async () => {
    await project.commit(
      {
        "src/observe.ts": "export {};\n",
        "test/observe.test.mjs": suite("observes", 3),
        "test/parse.test.mjs": suite("parses", 10),
        "test/store.test.mjs": suite("stores", 14),
      },
      "Add the observer",
    );
    await dashboard.expectFacts({ commit: "met", files: "met", report: "failed" });
    await project.json(["check", id], { as: "dev" });
    await dashboard.expectFacts({ "check:tests": "met", "check:whitespace": "met" });
    await project.json(["report", id, "-m", "Delivered the observer.", "--commit", "HEAD", "--tests", "27"], {
      as: "dev",
    });
    await dashboard.expectFacts({ report: "met", commands: "met" });
    await expect(activeCard).toContainText(/Passed|Proven/);
    await expect(dashboard.judgments).toContainText("Saw 3 of 9 met");
    await expect(dashboard.judgments).toContainText("6 facts changed since");
  });

  await test.step("release takes it to review and sends QA one task, which is not acceptance", async () => {
    await dashboard.button("Release").click();
    await expect(dashboard.card(id, "review")).toContainText("Released");
    await expect(dashboard.judgments).toHaveCount(2);
    await expect(dashboard.cards("inbox")).toContainText(`Verifies ${shortId(id)}`);
    await dashboard.expectFacts({ verification: "unknown" });
    await expect(dashboard.checkRun("tests", "verifier")).toHaveText("Not run");
    await expect(dashboard.panel.getByText("1 independent source", { exact: true })).toBeVisible();
  });

  const verification = shortId((await project.json(["task", "list"])).find(({ stage }) => stage === "inbox").id);

  await test.step("QA runs everything again, and the claimed 27 stands beside the measured 27", async () => {
    await project.json(["task", "claim", verification], { as: "qa" });
    await project.json(["check", verification, "--fresh"], { as: "qa" });
    await project.json(["report", verification, "-m", "All pass in a fresh checkout."], { as: "qa" });
    await dashboard.expectFacts({ verification: "met" });
    await expect(dashboard.total("claimed")).toHaveText("27 claimed");
    await expect(dashboard.total("verifier")).toHaveText("27 passed");
    await expect(dashboard.checkRun("tests", "author")).toContainText("27 of 27 passed");
    await expect(dashboard.checkRun("tests", "verifier")).toContainText("QA, fresh checkout");
    await expect(dashboard.panel).toContainText("2 independent sources");
  });

  await test.step("both tasks stand in review, and each leads to the other", async () => {
    await expect(dashboard.cards("review")).toHaveCount(2);
    await dashboard.related.getByRole("link", { name: verification }).click();
    await expect(dashboard.related).toHaveText(`Verifies ${shortId(id)}`);
    await dashboard.related.getByRole("link").click();
    await expect(dashboard.related).toHaveText(`Verification task ${verification} for QA, in Review`);
  });

  await test.step("accept takes both to done", async () => {
    await dashboard.button("Accept").click();
    await expect(dashboard.card(id, "done")).toContainText("Accepted");
    await expect(dashboard.cards("done")).toHaveCount(2);
    await expect(dashboard.standing("acceptance")).toContainText("by ADMIN");
    const judgments: Judgment[] = await project.json(["judgments", id]);
    expect(judgments.map(({ action, record }) => [action, record?.by.channel, record?.override])).toEqual([
      ["block", "dashboard", false],
      ["release", "dashboard", false],
      ["accept", "dashboard", false],
    ]);
  });
  if (fcop === 4) expectConformance(project.root);
}
