import { expect, test } from "../support/fixtures";

const holders = async (project) =>
  Object.fromEntries(
    (await project.json(["seat", "list"])).seats
      .filter(({ holder }) => holder)
      .map(({ seat, holder }) => [seat, holder]),
  );

for (const [ending, command, options, seats] of [
  ["retracted", "seat vacate QA", { as: "b" }, { QA: "qa" }],
  ["handed_over", "seat assign QA b --handover", {}, { QA: "b" }],
  ["given_another_seat", "seat assign QA.2 b", {}, { QA: "qa", "QA.2": "b" }],
  ["dismissed", "seat dismiss b", {}, { QA: "qa" }],
] as const) {
  test(`a conflict ends as ${ending}`, async ({ project }) => {
    const refusal = await project.refusal(["seat", "declare", "QA"], { as: "b" });
    expect(refusal).toMatchObject({
      code: "seat_conflict",
      message: expect.stringContaining("Stepping back is the safe move"),
    });
    expect(await project.json(["seat", "list"])).toMatchObject({
      conflicts: [{ seat: "QA", agent: "b", holder: "qa" }],
      unbound: [{ agent: "b" }],
    });

    expect(await project.json(command.split(" "), options)).toMatchObject({ conflicts: [] });
    expect(await holders(project)).toEqual({ PM: "pm", DEV: "dev", ...seats });
    expect((await project.json(["seat", "history", "QA"])).at(-1)).toMatchObject({ outcome: ending });
  });
}

test("ADMIN's command in an agent's shell becomes a request", async ({ project }) => {
  const stranger = { as: "stranger" };
  for (const seat of ["OPS", "OPS", "PM.2"]) await project.refusal(["seat", "assign", seat, "stranger"], stranger);
  const { requests } = await project.json(["seat", "list"]);
  expect(requests).toMatchObject([
    { agent: "stranger", line: "holdpoint seat assign OPS stranger" },
    { line: expect.stringContaining("PM.2") },
  ]);
  expect(await project.refusal(["approve", requests[0].id], { as: "pm" })).toMatchObject({ code: "not_admin" });

  await project.json(["deny", requests[1].id]);
  expect(await project.json(["approve", requests[0].id])).toMatchObject({ requests: [] });
  expect(await project.json(["whoami"], stranger)).toMatchObject({ seat: "OPS" });
});

test("a request to accept the settings covers only the edit that was there", async ({ project }) => {
  project.write("holdpoint.yaml", "checks: { tests: make test }\n");
  await project.refusal(["config", "accept"], { as: "dev" });
  project.write("holdpoint.yaml", "checks: { tests: 'true' }\n");
  const [{ id }] = (await project.json(["seat", "list"])).requests;
  expect(await project.refusal(["approve", id])).toMatchObject({ message: expect.stringContaining("edited again") });
});

test("a new conversation continues as the seat's holder, with its task and its authorship", async ({ project }) => {
  await project.sh("holdpoint task start Mine --no-commit", { as: "dev" });
  await project.hook("dev", { kind: "session_end", tool: "mine" });
  await project.hook("next", { kind: "session_start", tool: "mine" });
  expect((await project.json(["seat", "list"])).unbound).toMatchObject([{ agent: "next", mayContinue: ["DEV"] }]);

  expect(await project.json(["seat", "continue", "DEV", "next"])).toMatchObject({ unbound: [] });
  await project.hook("next", { kind: "turn_end", text: "Finished" });
  expect((await project.json(["task", "list"]))[0].claim).toMatchObject({ by: "DEV", text: "Finished" });
  await project.sh("holdpoint seat assign PM next --handover");
  expect(await project.refusal(["block", "1", "-m", "x"], { as: "next" })).toMatchObject({ code: "own_work" });
});

test("auto_seat gives each new agent a slot, and takes back an idle one at its exit", async ({ folder }) => {
  await folder.setUp({ "holdpoint.yaml": "auto_seat: dev\n" });
  const { reply } = await folder.hook("first", { kind: "session_start" });
  expect(reply.context).toContain("you hold the seat DEV.1");
  await folder.sh("holdpoint task start Mine", { as: "second" });
  await folder.hook("third", { kind: "session_start" });
  await folder.sh("holdpoint seat vacate; holdpoint whoami", { as: "third" });
  for (const agent of ["first", "second"]) await folder.hook(agent, { kind: "session_end" });
  expect(await holders(folder)).toEqual({ PM: "pm", DEV: "dev", QA: "qa", "DEV.2": "second" });
});

test("a file written in another's name is shown as such", async ({ project }) => {
  const file = "fcop/_lifecycle/inbox/TASK-20260101-001-PM-to-OPS.md";
  project.write(file, "# Deploy\n");
  await project.hook("dev", { kind: "edit", path: file });
  expect((await project.json(["doctor"])).problems).toMatchObject([
    { code: "sender_mismatch", cause: "It says that PM sent it, but dev (DEV) wrote it" },
  ]);
});

test("an agent with no task shows the project's checks beside its last message", async ({ folder }) => {
  await folder.setUp({ "holdpoint.yaml": "checks: { tests: make test, lint: make lint }\n" });
  const card = async () => (await folder.json(["seat", "list"])).unbound[0];
  const states = async () => (await card()).checks.map(({ state }) => state);
  const ran = (command, exit) => folder.hook("solo", { kind: "shell", command, exit });

  await ran("make test", 2);
  await folder.hook("solo", { kind: "turn_end", text: "All tests pass" });
  expect(await card()).toMatchObject({
    state: "waiting",
    lastMessage: { text: "All tests pass" },
    checks: [{ state: "failed" }, { state: "not_run" }],
  });
  await ran("make test", 0);
  await ran("make lint | tail", 0);
  expect(await states()).toEqual(["passed", "unknown"]);

  folder.write("edited-through-a-shell.txt");
  await folder.hook("solo", { kind: "turn_end", text: "Tidied up" });
  expect(await states()).toEqual(["stale", "stale"]);
});

test("the last agent to leave stays in view until another comes", async ({ folder }) => {
  await folder.sh("holdpoint init --yes");
  await folder.hook("first", { kind: "session_start" }, { kind: "session_end" });
  expect((await folder.json(["seat", "list"])).unbound).toMatchObject([{ agent: "first", state: "ended" }]);
  await folder.hook("second", { kind: "session_start" });
  expect((await folder.json(["seat", "list"])).unbound).toMatchObject([{ agent: "second" }]);
});

test("an agent that fell silent in a turn is not listed as working", async ({ project }) => {
  await project.hook("dev", { kind: "message", text: "On it", at: new Date(Date.now() - 600_000).toISOString() });
  expect(await project.sh("holdpoint seat list")).toMatch(/^DEV .*, quiet$/m);
});
