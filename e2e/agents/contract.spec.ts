import { expect, test } from "../support/fixtures";
import { bash, jsonLines, send, stream } from "./support";

const named = (name, fields = {}) => ({ hook_event_name: name, ...fields });
const inCursor = (name, fields = {}) =>
  named(name, { conversation_id: "dev", generation_id: "g1", cursor_version: "3.1", ...fields });
const common = {
  start: named("SessionStart", { source: "startup" }),
  prompt: (prompt) => named("UserPromptSubmit", { prompt }),
  stop: (text) => [named("Stop", { last_assistant_message: text })],
  greeting: (reply) => reply.hookSpecificOutput.additionalContext,
  refusal: (reason) => ({ decision: "block", reason }),
  other: named("SomethingNew"),
};

/** How each tool says the same things. `run` gives a command's two hooks, and what its transcript holds by then. */
const TOOLS = {
  claude: {
    ...common,
    run: (id, command, code) => ({
      before: bash("PreToolUse", command, { tool_use_id: id }),
      after:
        code === 0
          ? bash("PostToolUse", command, { tool_use_id: id, tool_response: { stdout: "Exit code 1" } })
          : bash("PostToolUseFailure", command, {
              tool_use_id: id,
              error: code ? `Exit code ${code}\nExit code 0` : "?",
            }),
      rows: [],
    }),
    edit: (file) => named("PostToolUse", { tool_name: "Write", tool_input: { file_path: file }, tool_response: {} }),
  },
  codex: {
    ...common,
    run: (id, command, code) => ({
      before: bash("PreToolUse", command, { tool_use_id: id }),
      after: bash("PostToolUse", command, { tool_use_id: id, tool_response: "Exit code: 0" }),
      rows: [{ type: "event_msg", payload: { item: { type: "CommandExecution", id, exit_code: code } } }],
    }),
    edit: (file) =>
      named("PostToolUse", {
        tool_name: "apply_patch",
        tool_input: { command: `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch` },
      }),
  },
  gemini: {
    ...common,
    prompt: (prompt) => named("BeforeAgent", { prompt }),
    stop: (text) => [named("AfterAgent", { prompt_response: text })],
    run(id, command, code) {
      const call = { tool_name: "run_shell_command", tool_input: { command } };
      const trailer = code === null ? "" : `${code ? `\nExit Code: ${code}` : ""}\nProcess Group PGID: 7`;
      const response = { llmContent: `Output: Exit Code: 1${trailer}`, returnDisplay: "Exit Code: 1" };
      return {
        before: named("BeforeTool", call),
        after: named("AfterTool", { ...call, tool_response: response }),
        rows: [{ toolCalls: [{ id, name: call.tool_name, args: { command }, status: "scheduled" }] }],
      };
    },
    edit: (file) => named("AfterTool", { tool_name: "write_file", tool_input: { file_path: file }, tool_response: {} }),
  },
  cursor: {
    start: inCursor("sessionStart"),
    prompt: (prompt) => inCursor("beforeSubmitPrompt", { prompt }),
    stop: (text) => [inCursor("afterAgentResponse", { text }), inCursor("stop", { status: "completed" })],
    greeting: (reply) => reply.additional_context,
    refusal: (reason) => ({ followup_message: reason }),
    other: inCursor("somethingNew"),
    run(id, command, code) {
      const call = { tool_name: "Shell", tool_use_id: id, tool_input: { command } };
      const after = inCursor("postToolUse", { ...call, tool_output: JSON.stringify({ exitCode: code }) });
      return { before: inCursor("preToolUse", call), after, rows: [] };
    },
    edit: (file) => inCursor("afterFileEdit", { file_path: file }),
  },
};

for (const [tool, says] of Object.entries(TOOLS)) {
  test(`${tool}: a session is greeted, recorded and pushed back`, async ({ project }) => {
    await project.sh("holdpoint task start Mine && holdpoint report 1 -m Done", { as: "dev" });
    expect(says.greeting(await send(project, tool, says.start))).toContain("DEV");
    const quiet = [says.prompt("修复 it"), says.edit(project.path("src/a.ts")), says.other];
    expect(await send(project, tool, ...quiet)).toBeNull();

    const transcript = { transcript_path: project.path("../transcript.jsonl") };
    for (const [index, code] of [0, 3, null].entries()) {
      const { before, after, rows } = says.run(`call-${index}`, "make", code);
      project.write(transcript.transcript_path, jsonLines(rows));
      expect(await send(project, tool, { ...before, ...transcript }, { ...after, ...transcript })).toBeNull();
    }
    const reply = await send(project, tool, ...says.stop("All done."));
    expect(reply).toEqual(says.refusal(expect.stringContaining("incomplete")));
    expect((await stream(project)).filter(({ kind }) => kind !== "message")).toMatchObject([
      { kind: "session_start", tool, agent: "dev", seat: "DEV" },
      { kind: "prompt", text: "修复 it" },
      { kind: "edit", path: "src/a.ts" },
      { command: "make", exit: { code: 0 } },
      { command: "make", exit: { code: 3 } },
      { command: "make", exit: { kind: "unknown" } },
      { kind: "turn_end", text: "All done." },
    ]);
  });

  test(`${tool}: a fault is logged, and the agent sees nothing of it`, async ({ folder: project }) => {
    await project.sh("holdpoint init --yes");
    // A file where the activity folder belongs makes storing a good event fail.
    project.write(".holdpoint/activity");
    const inputs = ["{broken", "null", '{"a":1}', JSON.stringify({ session_id: "dev", ...says.prompt("Hi") })];
    for (const input of inputs)
      expect(await project.run(["hook", tool], { input })).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(project.read(".holdpoint/hook-faults.log").trim().split("\n")).toHaveLength(inputs.length);
  });
}

test("what Cursor also sends to Claude Code's hook is recorded once", async ({ project }) => {
  const { before, after } = TOOLS.cursor.run("call-1", "make", 2);
  for (const tool of ["cursor", "claude"]) await send(project, tool, TOOLS.cursor.prompt("Go"), before, after);
  expect(await stream(project)).toMatchObject([{ kind: "prompt" }, { tool: "cursor", exit: { code: 2 } }]);
});

test("a command that changes folder is kept where it began", async ({ project }) => {
  project.write("web/a.ts");
  const after = bash("PostToolUse", "cd web && make", { cwd: project.path("web"), tool_response: { stdout: "" } });
  await send(project, "claude", bash("PreToolUse", "cd web && make"), after);
  expect(await stream(project)).toMatchObject([{ cwd: ".", exit: { code: 0 } }]);
});
