import { expect, test } from "./dashboard";
import { begin, dispatch, writeTask } from "./tasks";

test("one agent and no tasks: its checks stand beside its last message", async ({ folder, dashboard, page }) => {
  folder.write("holdpoint.yaml", "checks: { tests: make test, lint: make lint }\n");
  await folder.sh("git init -q && holdpoint init --yes");
  await dashboard.open(folder);
  await expect(page.getByText("Waiting for an agent")).toBeVisible();

  const card = dashboard.agent("solo");
  const checks = card.locator("[data-check]");
  const ran = (command, exit) => ({ kind: "shell", command, exit });
  await folder.hook("solo", ran("make test", 2), { kind: "turn_end", text: "All tests pass" });
  await expect(card.getByRole("blockquote")).toHaveText("All tests pass");
  await expect(checks).toHaveText([/^tests.*Failed$/, /^lint.*Not run$/]);

  await folder.hook("solo", ran("make test", 0), ran("make lint", null));
  await expect(checks).toHaveText([/Passed$/, /Unknown$/]);
  await folder.hook("solo", { kind: "edit", path: "src/orders.ts" });
  await expect(checks).toHaveText([/Stale$/, /Stale$/]);
});

test("liveness: working, quiet, at a prompt, waiting and ended", async ({ project, dashboard }) => {
  const liveness = dashboard.agent("solo").locator("[data-liveness]");
  await project.hook("solo", { kind: "read", path: "a", at: new Date(Date.now() - 3.5 * 3_600_000).toISOString() });
  await dashboard.open(project);
  await expect(liveness).toHaveText("quiet 3h");
  for (const [kind, word] of [
    ["prompt", "working"],
    ["waiting", "at a prompt"],
    ["turn_end", "waiting"],
  ]) {
    await project.hook("solo", { kind, text: "May I?" });
    await expect(liveness).toHaveText(word);
  }
  await project.hook("dev", { kind: "session_end" });
  await expect(dashboard.seat("DEV").locator("[data-liveness]")).toHaveText("ended");
});

test("a conflict has four endings, and each is in the seat's history @journey", async ({
  project,
  dashboard,
  page,
}) => {
  await dispatch(project, "Retry webhooks");
  await dashboard.open(project);
  for (const [agent, end] of Object.entries({
    first: () => project.json(["seat", "vacate", "QA"], { as: "first" }),
    second: () => dashboard.button("Dismiss").click(),
    third: () => dashboard.button("Give it QA.2").click(),
    fourth: () => dashboard.button("Hand over QA").click(),
  })) {
    await project.refusal(["seat", "declare", "QA"], { as: agent });
    await expect(dashboard.needsYou).toContainText(`${agent} declared QA, which qa holds`);
    await end();
    await expect(dashboard.needsYou).toHaveCount(0);
  }
  await expect(page.locator("[data-role=QA] [data-seat]")).toContainText(["fourth", "third"]);

  await dashboard.button("History of QA").click();
  await expect(page.getByRole("dialog").getByText("The conflict of")).toHaveText([
    /fourth.*handover/,
    /third.*another seat/,
    /second.*dismissed/,
    /first.*retracted/,
  ]);
});

test("ADMIN's commands from an agent's shell are approved or denied in one click", async ({ project, dashboard }) => {
  for (const seat of ["PM.2", "OPS"]) await project.refusal(["seat", "assign", seat, "stranger"], { as: "stranger" });
  await dashboard.open(project);
  await dashboard.needsYou.filter({ hasText: "seat assign PM.2" }).getByRole("button", { name: "Deny" }).click();
  await expect(dashboard.needsYou).toHaveCount(1);
  await dashboard.button("Approve").click();
  await expect(dashboard.seat("OPS")).toContainText("stranger");
  await expect(dashboard.event("Denied holdpoint seat assign PM.2")).toBeVisible();
});

test("a new conversation continues as DEV, and its events are shown once", async ({ project, dashboard }) => {
  await begin(project, "Retry webhooks");
  await project.hook("dev", { kind: "session_end", tool: "claude" });
  await project.hook("next", { kind: "message", tool: "claude", text: "Where was I?" });
  await dashboard.open(project);
  await dashboard.button("Continue as DEV").click();
  await expect(dashboard.agent("next")).toHaveCount(0);
  await expect(dashboard.seat("DEV")).toContainText("on 001");
  await expect(dashboard.event("Where was I?")).toHaveText([/DEV/]);
});

test("a slot's task says who acted, and a false sender shows", async ({ project, dashboard }) => {
  await project.sh("holdpoint seat assign PM.TEMP temp");
  const sent = await project.json(["task", "new", "--to", "DEV", "--title", "Sent by a slot"], { as: "temp" });
  const forged = writeTask(project, "inbox", 7, "Deploy");
  await project.hook("dev", { kind: "edit", path: forged.path });
  await dashboard.open(project);
  await expect(dashboard.card(sent.id, "inbox")).toContainText("PM.TEMP, acting as PM");
  await expect(dashboard.card(sent.id, "inbox")).not.toContainText("Sender differs");
  await dashboard.card(forged.id, "inbox").getByText("Sender differs").click();
  await expect(dashboard.panel).toContainText("It says that PM sent it, but dev (DEV) wrote it");
});

test("in read-only mode no action on seats is offered, and history still opens", async ({
  project,
  dashboard,
  page,
}) => {
  await project.refusal(["seat", "declare", "QA"], { as: "stranger" });
  await project.refusal(["seat", "assign", "OPS", "stranger"], { as: "stranger" });
  await dashboard.open(project, ["--port", "0", "--read-only"]);
  const names = [
    "Hand over QA",
    "Give it QA.2",
    "Dismiss",
    "Approve",
    "Deny",
    "Free QA",
    "Assign OPS",
    "Assign a seat",
  ];
  await expect(dashboard.needsYou).toHaveCount(2);
  for (const name of [...names, "Hand QA to another agent"]) await expect(dashboard.button(name)).toHaveCount(0);
  await dashboard.button("History of QA").click();
  await expect(page.getByRole("dialog")).toContainText("Gave QA to qa");
});

test("six busy agents fit beside a full board", async ({ folder, dashboard, page }) => {
  await folder.setUp({ "holdpoint.yaml": "checks: { tests: make test, lint: make lint, types: make types }\n" });
  await folder.sh("holdpoint seat assign DEV.2 two; holdpoint seat assign DEV.3 three; holdpoint seat assign OPS ops");
  for (const agent of ["dev", "two", "three"]) await folder.sh("holdpoint task start Mine", { as: agent });
  for (const agent of ["pm", "dev", "two", "three", "qa", "ops"]) {
    await folder.hook(agent, { kind: "shell", command: "make test", exit: 1 }, { kind: "message", text: "On it" });
  }
  for (const [index, stage] of (["inbox", "review", "done"] as const).entries())
    writeTask(folder, stage, index + 10, "Rotate the logs");
  await dashboard.open(folder);
  await expect(dashboard.seat("OPS")).toBeInViewport({ ratio: 1 });
  await expect(dashboard.cards("done")).toBeInViewport({ ratio: 1 });

  await dashboard.seat("OPS").getByText("tests failed").click();
  await expect(page.getByRole("dialog").locator("[data-check]")).toHaveText([/Failed$/, /Not run$/, /Not run$/]);
});
