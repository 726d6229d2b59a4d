import { expect, test } from "vitest";
import { TOOLS } from "@/lib/tools/tools";
import { ADAPTERS, readCall } from "./adapters";

test.each([...TOOLS, "generic"])("%s has an adapter, which tells the agent why a call is denied", async (tool) => {
  const adapter = await ADAPTERS.get(tool)();
  expect(JSON.stringify(adapter.deny("the reason"))).toContain("the reason");
});

test("a stop that Cursor also sends to Claude Code's hook is answered only at its own", async () => {
  const payload = { cursor_version: "2", conversation_id: "a", hook_event_name: "stop" };
  expect(await readCall("claude", payload)).toMatchObject({ tool: "cursor", moment: null });
  expect(await readCall("cursor", payload)).toMatchObject({ tool: "cursor", moment: "stop" });
});

const inClaude = (fields) => readCall("claude", { session_id: "a", ...fields });

test("a stop with a task still running claims nothing, and an idle notice asks nothing", async () => {
  const stop = await inClaude({ hook_event_name: "Stop", background_tasks: [{ status: "running" }] });
  expect(stop).toMatchObject({ moment: null, events: [{ kind: "message", background: true }] });
  const notice = await inClaude({ hook_event_name: "Notification", notification_type: "idle_prompt" });
  expect(notice.events).toEqual([{ kind: "idle" }]);
});

test.each(["Monitor", "PowerShell"])("a call of %s is a shell's", async (name) => {
  const { events } = await inClaude({ hook_event_name: "PreToolUse", tool_name: name, tool_input: { command: "ls" } });
  expect(events).toMatchObject([{ action: { kind: "shell", command: "ls" } }]);
});

test("Cursor's calls keep their folder, and Holdpoint's tools are known as such", async () => {
  const read = async (tool_name, tool_input) =>
    (await readCall("cursor", { conversation_id: "a", hook_event_name: "preToolUse", tool_name, tool_input }))
      .events[0];
  expect(await read("Shell", { command: "ls", cwd: "/app" })).toMatchObject({ cwd: "/app" });
  expect(await read("MCP:task_claim", {})).toMatchObject({ action: { name: "mcp__holdpoint__task_claim" } });
});

test.each([
  [{ mcp_server_name: "ci" }, "check", ["mcp__ci__check"]],
  [{ command: "npx ci-server" }, "check", ["mcp__unnamed__check"]],
  [{ mcp_server_name: "holdpoint" }, "check", []],
  [{ command: "/bin/holdpoint mcp" }, "check", []],
  [{ mcp_server_name: "ci" }, "list_jobs", []],
])("in Cursor, %j and its tool %s are judged again as %j", async (server, tool_name, names) => {
  const payload = { conversation_id: "a", hook_event_name: "beforeMCPExecution", tool_name, tool_input: "{}" };
  const { events } = await readCall("cursor", { ...payload, ...server });
  expect(events.map(({ action }) => action.name)).toEqual(names);
});

test("Copilot CLI is told news only where it reads the reply", async () => {
  const listens = async (hook_event_name) => (await readCall("copilot", { session_id: "a", hook_event_name })).listens;
  expect(await listens("PostToolUse")).toBe("PostToolUse");
  expect(await listens("UserPromptSubmit")).toBeUndefined();
});
