import { expect, test } from "../support/fixtures";
import { CAPPED, nested } from "./support";

const PADDING = "x".repeat(17e6);

/** The event's name comes last, where a reader that stopped at the limit would miss it. */
const call = (cwd, name, input, event = "PreToolUse") =>
  `{"session_id":"dev","conversation_id":"dev","tool_name":"${name}","tool_input":${input},"cwd":${JSON.stringify(cwd)},"hook_event_name":"${event}"}`;
const shell = (cwd, command) => call(cwd, "Bash", JSON.stringify({ command }));

async function send(project, input, tool = "claude", cwd = ".") {
  const { status, stdout } = await project.run(["hook", tool], { ...CAPPED, input, cwd });
  expect(status).toBe(0);
  return stdout;
}

test("under enforce, no call gets through by being too large or too deep", async ({ project }) => {
  project.write("holdpoint.yaml", "guard: enforce\n");
  await project.sh("holdpoint config accept");
  const { root } = project;
  const cases = [
    ["16 MB", shell(root, `git push # ${PADDING.repeat(6)}`)],
    ["100 levels", call(root, "mcp__site__publish", nested(100_000))],
    ["500,000 values", call(root, "mcp__site__publish", `[${"{},".repeat(4e6)}0]`)],
    ["200,000 characters", shell(root, `${"ls;".repeat(3e6)}git push`)],
  ];
  for (const [limit, input] of cases) {
    const reply = await send(project, input);
    expect.soft(reply, limit).toContain('"permissionDecision":"deny"');
    expect.soft(reply, limit).toContain(`limit of ${limit}`);
  }

  const involved = [`${"ls;".repeat(12_000)}git push`, `${"( ".repeat(20_000)}git push${" )".repeat(20_000)}`];
  for (const line of involved) expect(await send(project, shell(root, line))).toContain('"deny"');
  const verdicts = await project.sh("holdpoint --json activity");
  for (const limit of ["20,000 parts", "200 levels"]) expect.soft(verdicts).toContain(`limit of ${limit}`);

  const rewrite = JSON.stringify({ file_path: "holdpoint.yaml", content: "\n".repeat(7e6) });
  expect(await send(project, call(root, "Write", rewrite))).toContain('"deny"');
  const swap = { file_path: "holdpoint.yaml", old_string: "e", new_string: "\n".repeat(7e6), replace_all: true };
  expect(await send(project, call(root, "Edit", JSON.stringify(swap)))).toContain('"deny"');

  const padded = JSON.stringify({ command: `git push # ${PADDING}` });
  for (const [tool, event] of Object.entries({ codex: "PreToolUse", gemini: "BeforeTool", cursor: "preToolUse" }))
    expect(await send(project, call(root, "Shell", padded, event), tool, ".."), tool).toMatch(/"deny".*16 MB/);
  const action = `{"kind":"action","action":{"kind":"shell","command":"git push # ${PADDING}"}}`;
  expect(await send(project, action, "generic")).toMatch(/"deny".*16 MB/);

  expect(await send(project, call(root, "Bash", padded, "PostToolUse"))).toBe("");
  expect((await project.run(["status"], CAPPED)).stderr).toBe("");
});

test("under observe, an oversized event is refused in the log and stops nobody", async ({ project }) => {
  const input = shell(project.root, `git push # ${PADDING}`);
  expect(await send(project, input)).toBe("");
  expect(project.read(".holdpoint/hook-faults.log")).toContain("limit of 16 MB");
  expect((await project.refusal(["hook", "claude"], { ...CAPPED, input })).message).toContain("limit of 16 MB");

  const output = JSON.stringify({ kind: "shell", command: "make", exit: 2, output: "error\n".repeat(1e6) });
  await project.json(["hook", "generic"], { ...CAPPED, as: "dev", input: output });
  expect((await project.run(["activity"])).stdout).toContain("make");
});

test("an event that arrives late is waited for", async ({ project }) => {
  const line = `(sleep 2; echo '{"kind":"turn_end"}') | holdpoint hook generic --json`;
  expect(JSON.parse(await project.sh(line, { as: "dev", cold: true }))).toMatchObject({ recorded: 1 });
});
