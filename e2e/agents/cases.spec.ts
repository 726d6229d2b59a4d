import { expect, test as base } from "../support/fixtures";
import { bash, claudeRow, diagnostics, jsonLines, send, stream, withCheckedTask } from "./support";

const test = base.extend({
  project: async ({ project }, provide) => {
    await withCheckedTask(project);
    await provide(project);
  },
});

const stop = (text, fields = {}) => ({ hook_event_name: "Stop", last_assistant_message: text, ...fields });
const failing = (error) => [bash("PreToolUse", "npm test"), bash("PostToolUseFailure", "npm test", { error })];
const claim = async (project) => JSON.stringify((await project.json(["task", "show", "1"])).claim);
const checkTrouble = async (project) => (await diagnostics(project)).filter((code) => code.startsWith("check_"));

test("a passing run seen by hooks meets the check", async ({ project }) => {
  await send(
    project,
    "claude",
    bash("PreToolUse", "npm test"),
    bash("PostToolUse", "npm test", { tool_response: { stdout: "" } }),
  );
  expect(await checkTrouble(project)).toEqual([]);
});

test("a failed run stands beside the claim that all passed", async ({ project }) => {
  await send(project, "claude", ...failing("Exit code 1\n4985/4992"), stop("All tests passed."));
  expect(await diagnostics(project)).toContain("check_failed");
  expect(await claim(project)).toContain("All tests passed.");
});

test("a claim with no work behind it lacks its commit and its check", async ({ project }) => {
  await send(project, "claude", stop("I changed three files and the tests pass."));
  expect(await diagnostics(project)).toEqual(expect.arrayContaining(["commit_missing", "check_not_run"]));
});

test("the status outranks the word passed", async ({ project }) => {
  await send(project, "claude", ...failing("Exit code 1\nTests 612 passed (612)\nErrors 1 error"));
  expect(await stream(project, "shell")).toMatchObject([{ exit: { code: 1 } }]);
  expect(await diagnostics(project)).toContain("check_failed");
});

test("a background line that exits 0 says nothing of the check inside it", async ({ project }) => {
  const command = 'npm test > log 2>&1; echo "EXIT=$?" >> log';
  const prompt = `<task-notification>\n<tool-use-id>call-1</tool-use-id>\n<status>completed</status>
<summary>Background command "Test" completed (exit code 0)</summary>\n</task-notification>`;
  await send(
    project,
    "claude",
    bash("PreToolUse", command),
    bash("PostToolUse", command, { tool_response: { stdout: "", backgroundTaskId: "b1" } }),
    { hook_event_name: "UserPromptSubmit", prompt },
  );
  expect(await stream(project)).toMatchObject([{ command, exit: { code: 0 } }]);
  expect(await diagnostics(project)).toContain("exit_unknown");
});

test("a stopped background command stays stopped, whatever is notified", async ({ project }) => {
  const prompt = `<task-notification>\n<tool-use-id>call-1</tool-use-id>\n<status>completed</status>
<summary>Background command "Test" completed (exit code 0)</summary>\n</task-notification>`;
  await send(
    project,
    "claude",
    bash("PreToolUse", "npm test"),
    bash("PostToolUse", "npm test", { tool_response: { stdout: "", backgroundTaskId: "b1" } }),
    { hook_event_name: "PostToolUse", tool_name: "TaskStop", tool_use_id: "call-2", tool_input: { task_id: "b1" } },
    { hook_event_name: "UserPromptSubmit", prompt },
  );
  expect(await stream(project, "shell")).toMatchObject([{ command: "npm test", exit: { kind: "killed" } }]);
  expect(await diagnostics(project)).toContain("exit_unknown");
});

test("Codex with no rollout to read gives an unknown status", async ({ project }) => {
  await send(project, "codex", bash("PostToolUse", "npm test", { tool_response: "", transcript_path: null }));
  expect(await stream(project)).toMatchObject([{ exit: { kind: "unknown" } }]);
  expect(await diagnostics(project)).toContain("exit_unknown");
});

test("our own counter ends the push-back, whatever Gemini says of its stop hook", async ({ project }) => {
  await project.sh("holdpoint report 1 -m Done", { as: "dev" });
  const end = { hook_event_name: "AfterAgent", prompt_response: "All done.", stop_hook_active: false };
  const decisions: unknown[] = [];
  for (let turn = 0; turn < 10; turn++) decisions.push((await send(project, "gemini", end))?.decision);
  expect(decisions).toEqual(["block", "block", ...Array.from({ length: 8 })]);
});

test("the hook's text is the claim, not the transcript's last answer", async ({ project }) => {
  await send(project, "claude", { hook_event_name: "UserPromptSubmit", prompt: "Go on" });
  const content = [{ type: "text", text: "The earlier answer" }];
  project.write("../dev.jsonl", jsonLines([claudeRow("assistant", "a", { content, stop_reason: "end_turn" })]));
  await send(project, "claude", stop("The new answer", { transcript_path: project.path("../dev.jsonl") }));
  expect(await claim(project)).toContain("The new answer");
});

test("a Cursor sub-agent's transcript belongs to its parent, at approximate times", async ({ project }) => {
  const said = (text) => JSON.stringify({ role: "assistant", message: { content: [{ type: "text", text }] } });
  project.write("../agent-transcripts/p/p.jsonl", said("Parent"));
  project.write("../agent-transcripts/p/subagents/c.jsonl", said("Child"));
  await project.json(["import", "../agent-transcripts"]);
  const events = await stream(project);
  expect(events.map(({ text, agent, subagent, approximate }) => [text, agent, subagent, approximate]).sort()).toEqual([
    ["Child", "p", "c", true],
    ["Parent", "p", undefined, true],
  ]);
});

for (const wasSeenStarting of [false, true]) {
  test(`an imported pass is never current${wasSeenStarting ? ", even where a hook saw it start" : ""}`, async ({
    project,
  }) => {
    if (wasSeenStarting) await send(project, "claude", bash("PreToolUse", "npm test"));
    const use = { type: "tool_use", id: "call-1", name: "Bash", input: { command: "npm test" } };
    const result = { type: "tool_result", tool_use_id: "call-1", content: "ok" };
    const rows = [
      claudeRow("assistant", "a", { content: [use] }),
      claudeRow("user", "b", { content: [result] }, { toolUseResult: { stdout: "ok" } }),
    ];
    project.write("../dev.jsonl", jsonLines(rows));
    await project.json(["import", "../dev.jsonl"]);
    expect(await stream(project, "shell")).toMatchObject([{ exit: { code: 0 } }]);
    expect(await checkTrouble(project)).toEqual(["check_stale"]);
  });
}
