import { expect, test } from "@/e2e/support/fixtures";
import { inTerminal, withTools } from "./terminal";

const states = (connections) => Object.fromEntries(connections.map(({ tool, state }) => [tool, state]));

test("in a terminal, init offers the tools it finds and the standing order", async ({ folder }) => {
  await folder.sh("git init -q");
  const terminal = inTerminal(folder, "holdpoint init", await withTools(folder, { claude: "", gemini: "" }));
  await terminal.answer("Connect Claude Code?", "\r");
  await terminal.answer("Connect Gemini CLI?", "n\r");
  await terminal.answer("as each turn ends?", "Y\r");
  const { status, screen } = await terminal.ended();

  expect(status).toBe(0);
  expect(screen).toMatch(/create +\.claude\/settings\.local\.json[^]*Connect Claude Code\?/);
  expect(screen).toMatch(/Next:\n +holdpoint +open the dashboard\n +claude +start your tool as usual/);
  expect(screen).not.toContain("Codex");
  expect(states(await folder.json(["connections"]))).toMatchObject({ claude: "connected", gemini: "not_connected" });
  expect(await folder.json(["config", "show"])).toMatchObject({ waiting: null });
  expect(await folder.json(["whoami"], { as: "newcomer" })).toMatchObject({ seat: "DEV.1" });
});

test("a bare `holdpoint` sets a project up, and does not ask to be run again", async ({ folder }) => {
  await folder.sh("git init -q");
  const terminal = inTerminal(folder, "holdpoint --no-open --port 0", await withTools(folder, { claude: "" }));
  for (const question of ["Set Holdpoint up in", "Connect Claude Code?", "as each turn ends?"])
    await terminal.answer(question, "\r");
  await terminal.answer("Ctrl-C stops", "\x03");
  const { screen } = await terminal.ended();
  expect(screen).toMatch(/Next, in another terminal:\n +claude +start your tool as usual.*\n\nHoldpoint is watching/);
});

test("init asks nothing with --yes or without a terminal, and says how to connect", async ({ folder }) => {
  const env = await withTools(folder, { codex: "" });
  const { status, screen } = await inTerminal(folder, "holdpoint init --yes", env).ended();
  expect(status).toBe(0);
  for (const printed of [screen, await folder.sh("holdpoint init", { env })]) {
    expect(printed).not.toContain("[Y/n]");
    expect(printed).toContain("holdpoint connect codex");
    expect(printed).toContain("holdpoint launch DEV -- codex");
  }
  expect(folder.list(".")).toEqual([".gitignore", ".holdpoint", "fcop", "holdpoint.yaml"]);
});

for (const [key, typed] of Object.entries({ "Ctrl-C": "\x03", "Ctrl-D": "\x04" })) {
  test(`${key} at a question is not a yes`, async ({ folder }) => {
    const terminal = inTerminal(folder, "holdpoint init", await withTools(folder, { claude: "" }));
    await terminal.answer("Connect Claude Code?", typed);
    expect(await terminal.ended()).toMatchObject({ status: 1, screen: expect.stringContaining("Stopped") });
    expect(folder.list(".")).not.toContain(".claude");
  });
}

test("one tool's broken settings do not end the set-up", async ({ folder }) => {
  folder.write(".mcp.json", "{");
  const terminal = inTerminal(folder, "holdpoint init", await withTools(folder, { claude: "" }));
  await terminal.answer("as each turn ends?", "n\r");
  expect(await terminal.ended()).toMatchObject({
    status: 1,
    screen: expect.stringMatching(/\.mcp\.json: line 1[^]*Next:/),
  });
});

test("--auto-seat keeps the file's own text, and accepts no other edit with it", async ({ project }) => {
  const edited = '\uFEFF# 我的设置\r\nchecks: { tests: "true" }\r\n';
  project.write("holdpoint.yaml", edited);
  expect(await project.json(["init", "--auto-seat", "qa"])).toMatchObject({ autoSeat: "QA" });
  expect(project.read("holdpoint.yaml").startsWith(edited)).toBe(true);
  const { accepted, waiting } = await project.json(["config", "show"]);
  expect(accepted).not.toContain('"true"');
  expect(waiting.text).toContain("auto_seat: QA\r\n");

  await project.json(["init", "--auto-seat", "OPS"]);
  expect(project.read("holdpoint.yaml").match(/auto_seat.*/g)).toEqual(["auto_seat: OPS"]);
});

test("--auto-seat refuses a role that the team lacks, before anything is made", async ({ folder }) => {
  expect(await folder.refusal(["init", "--auto-seat", "CHEF"])).toMatchObject({
    status: 2,
    message: "CHEF is not a role. Use one of PM, DEV, QA, OPS.",
  });
  expect(folder.list(".")).not.toContain("fcop");
  expect(await folder.json(["init", "--auto-seat", "dev"])).toMatchObject({ autoSeat: "DEV" });
});
