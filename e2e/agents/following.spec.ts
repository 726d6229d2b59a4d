import fs from "node:fs";
import { io } from "socket.io-client";
import { expect, test } from "../support/fixtures";
import { claudeRow, jsonLines, send, stream } from "./support";

/** The events that a page opened now would be given. */
async function pageOf(project) {
  const { url } = await project.serve();
  return async () => {
    const socket = io(url, { transports: ["websocket"], forceNew: true });
    const { state } = await new Promise<any>((resolve) => socket.on("snapshot", resolve));
    socket.close();
    return state.activity.filter(({ tool }) => tool);
  };
}

const answer = () => {
  const usage = { input_tokens: 5, cache_read_input_tokens: 95, output_tokens: 20 };
  const blocks = [
    { type: "thinking", thinking: "The limit is off by one" },
    { type: "text", text: "Trying with token=abcd1234" },
    { type: "tool_use", id: "call-1", name: "Read", input: { file_path: "a.ts" } },
    { type: "tool_use", id: "call-2", name: "Glob", input: {} },
  ];
  return blocks.map((block, index) => claudeRow("assistant", `row-${index}`, { id: "m1", content: [block], usage }));
};
const NARRATION = [
  { kind: "reasoning", text: "The limit is off by one" },
  { kind: "message", text: "Trying with token=[masked]" },
  { kind: "usage", inputTokens: 100, outputTokens: 20 },
].map((event) => expect.objectContaining(event));

test("a live agent's words and tokens are shown at once, and stored once at its turn's end", async ({ project }) => {
  const page = await pageOf(project);
  const transcript = { transcript_path: project.path("../chats/dev.jsonl") };
  await send(project, "claude", { hook_event_name: "SessionStart", ...transcript });
  project.write(transcript.transcript_path, jsonLines(answer()));
  await expect.poll(page).toEqual(expect.arrayContaining(NARRATION));
  expect(await stream(project)).toMatchObject([{ kind: "session_start" }]);

  const last = { id: "m2", content: [{ type: "text", text: "Fixed." }], stop_reason: "end_turn" };
  fs.appendFileSync(transcript.transcript_path, jsonLines([claudeRow("assistant", "last", last)]));
  await send(project, "claude", { hook_event_name: "Stop", last_assistant_message: "Fixed.", ...transcript });
  const stored = await stream(project);
  expect(stored).toEqual(expect.arrayContaining(NARRATION));
  expect(stored).toHaveLength(5);
  await expect.poll(page).toHaveLength(5);
});

test("a dismissed prompt leaves its agent idle at once", async ({ project }) => {
  const page = await pageOf(project);
  const transcript = { transcript_path: project.path("../chats/dev.jsonl") };
  await send(project, "claude", { hook_event_name: "SessionStart", ...transcript });
  await send(project, "claude", { hook_event_name: "PermissionRequest", tool_name: "Write" });
  const row = claudeRow("user", "esc", { content: "[Request interrupted by user for tool use]" });
  project.write(transcript.transcript_path, jsonLines([row]));
  await expect.poll(page).toContainEqual(expect.objectContaining({ kind: "idle" }));
});

test("a line that is too long to follow leaves a note, and the next is read", async ({ project }) => {
  const page = await pageOf(project);
  const transcript = { transcript_path: project.path("../chats/dev.jsonl") };
  await send(project, "claude", { hook_event_name: "SessionStart", ...transcript });
  project.write(transcript.transcript_path, jsonLines([{ text: "x".repeat(16_000_000) }, ...answer()]));
  const note = expect.objectContaining({ text: expect.stringMatching(/^Line 1 of dev.jsonl .* 16 MB/) });
  await expect.poll(page).toEqual(expect.arrayContaining([note, ...NARRATION]));
});

const logged = (type, raw = {}) => ({
  at: new Date().toISOString(),
  event_type: type,
  agent_id: "DEV-01",
  session_id: "s1",
  payload: { raw },
});
const shell = (id, status, result?) =>
  logged("sdk.tool_call", { call_id: id, name: "shell", status, args: { command: id }, result });
const exits = (events) =>
  Object.fromEntries(
    events.filter(({ kind }) => kind === "shell").map(({ command, exit }) => [command, exit.code ?? exit.kind]),
  );

test("CodeFlowMu's logs are followed across midnight, and nothing is written", async ({ project }) => {
  const log = (day) => project.path(`fcop/logs/runtime/runtime-events-${day}.jsonl`);
  project.write(log("20260101"), jsonLines([shell("test", "running")]));
  const page = await pageOf(project);
  await expect.poll(async () => exits(await page())).toEqual({ test: "running" });
  project.write(
    log("20260102"),
    jsonLines([shell("test", "completed", { status: "success", value: { exitCode: 1 } })]),
  );
  await expect.poll(async () => exits(await page())).toEqual({ test: 1 });
  expect(await stream(project)).toEqual([]);
});

test("a CodeFlowMu command has a status only where its process gave one", async ({ project }) => {
  const noStatus = { status: "error", error: { message: "The shell returned no exit status" } };
  const steps = [
    { type: "toolCall", message: { type: "shell", args: { command: "nested" }, result: noStatus } },
    { type: "assistantMessage", message: { text: "All tests pass" } },
  ];
  const rows = [
    shell("passes", "completed", { status: "success", value: { exitCode: 0, stdout: "returned no exit status" } }),
    shell("signalled", "completed", { status: "success", value: { exitCode: 0, signal: "SIGTERM" } }),
    shell("silent", "completed"),
    shell("unended", "running"),
    logged("sdk.tool_call", {
      call_id: "t",
      name: "task",
      status: "completed",
      result: { value: { conversationSteps: steps } },
    }),
    logged("sdk.thinking", { text: "In two " }),
    logged("sdk.thinking", { text: "fragments" }),
    { ...logged("command.run"), call_id: "digested", command: "digested", exit_code: 0 },
    logged("runtime.session_ended"),
  ];
  project.write("../log.jsonl", `\uFEFF${jsonLines(rows).replaceAll("\n", "\r\n")}{torn`);
  expect(await project.sh("holdpoint import ../log.jsonl")).toContain("Skipped 1 line of broken JSON: 10");
  const events = await stream(project);
  const unknown = Object.fromEntries(["silent", "unended", "nested", "digested"].map((name) => [name, "unknown"]));
  expect(exits(events)).toEqual({ passes: 0, signalled: "killed", ...unknown });
  expect(events.map(({ text }) => text)).toEqual(expect.arrayContaining(["In two fragments", "All tests pass"]));
});

test("an import that is refused stores nothing", async ({ project }) => {
  project.write("../good.jsonl", jsonLines(answer()));
  expect((await project.refusal(["import", "../good.jsonl", "README.md"])).message).toContain(
    "README.md holds no transcript",
  );
  expect((await project.refusal(["import", "../good.jsonl", "missing"])).code).toBe("not_found");
  await project.refusal(["import", "../good.jsonl"], { as: "dev" });
  expect(await stream(project)).toEqual([]);
});
