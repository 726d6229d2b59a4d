import type { Action } from "@/lib/activity/action";
import type { Exit } from "@/lib/activity/event";
import type { Fields } from "@/lib/base/fields";
import { MCP_TOOLS } from "@/lib/tools/mcp-tools";
import { parseJson } from "@/server/system/json-lines";
import type { Adapter, HookCall, ReportedEvent } from "@/server/tools/shared/adapter";
import { announcing, parseChange, editAction } from "@/server/tools/shared/actions";
import {
  asExit,
  asFields,
  hookPayload,
  asNumber,
  asString,
  contentText,
  toolEvent,
} from "@/server/tools/shared/payload";

const FAILURES = new Map<unknown, Exit>([
  ["error", { kind: "failed" }],
  ["timeout", { kind: "killed" }],
  ["permission_denied", { kind: "not_run" }],
]);

const LISTENING = ["postToolUse", "postToolUseFailure"];

/** Written from Cursor's documentation. */
export const adapter: Adapter = {
  read(given) {
    const payload = hookPayload(given, "Cursor", "conversation_id");
    const moments = new Map<unknown, HookCall["moment"]>([
      ["sessionStart", "start"],
      ["stop", (payload.status ?? "completed") === "completed" ? "stop" : null],
      ["sessionEnd", "end"],
    ]);
    return {
      tool: "cursor",
      conversation: asString(payload.parent_conversation_id) ?? contentText(payload.conversation_id),
      cwd: payloadFolder(payload) ?? null,
      transcript: asString(payload.transcript_path) ?? null,
      moment: moments.get(payload.hook_event_name) ?? null,
      events: toEvents(payload),
      listens: payload.parent_conversation_id ? undefined : LISTENING.find((name) => name === payload.hook_event_name),
    };
  },
  greet: (text) => ({ additional_context: text }),
  tell: (text) => ({ additional_context: text }),
  pushBack: (reason) => ({ followup_message: reason }),
  deny: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
};

function payloadFolder(payload: Fields): string | undefined {
  return asString(payload.cwd) ?? asString([payload.workspace_roots].flat()[0]);
}

function commandFolder(input: Fields): string | undefined {
  return asString(input.working_directory) ?? asString(input.cwd);
}

/** These events leave the server out of an MCP tool's name, so ours are known by their own. See `namesake`. */
function toolName(payload: Fields): string {
  const name = contentText(payload.tool_name);
  const own = MCP_TOOLS.find((tool) => name === `MCP:${tool}`);
  return own ? `mcp__holdpoint__${own}` : name;
}

/** Another server's tool that has the name of one of ours is judged here, where its server is named. */
function namesake({
  tool_name: name,
  tool_input: input,
  mcp_server_name: named,
  command,
  url,
}: Fields): ReportedEvent[] {
  const tool = MCP_TOOLS.find((own) => own === contentText(name).replace(/^MCP:/, ""));
  // Older releases give only the server's command or address.
  const server = asString(named) ?? asString(url) ?? contentText(command);
  if (!tool || /(^|[-/ ])holdpoint(\.cjs)?($|["' ])/.test(server)) return [];
  return [announcing(`mcp__${asString(named) ?? "unnamed"}__${tool}`, parseJson(contentText(input)) ?? input)];
}

function toEvents(payload: Fields): ReportedEvent[] {
  // An event that another tool's hooks also have arrives twice, and must get the same id both times.
  const once = [payload.hook_event_name, payload.generation_id, payload.subagent_id, payload.loop_count].join(":");
  const id = payload.generation_id ? once : undefined;
  const [subagent, status] = [asString(payload.subagent_id), asString(payload.status)];
  switch (payload.hook_event_name) {
    case "sessionStart":
      return [{ id: once, kind: "session_start" }];
    case "sessionEnd":
      return [{ id: once, kind: "session_end" }];
    case "beforeSubmitPrompt":
      return [{ id, kind: "prompt", text: contentText(payload.prompt) }];
    case "preToolUse": {
      const [name, input] = [toolName(payload), asFields(payload.tool_input)];
      const event = announcing(name, input, toAction(name, input, payloadFolder(payload)));
      return [{ ...event, id: asString(payload.tool_use_id), cwd: commandFolder(input) }];
    }
    case "beforeMCPExecution":
      return namesake(payload);
    case "postToolUse":
    case "postToolUseFailure":
      return endedEvents(payload).map((event) => ({ ...event, id: asString(payload.tool_use_id) }));
    case "afterFileEdit":
      return asString(payload.file_path) ? [{ kind: "edit", path: contentText(payload.file_path) }] : [];
    case "afterAgentResponse":
      return [{ kind: "message", text: contentText(payload.text) }];
    case "afterAgentThought":
      return [{ kind: "reasoning", text: contentText(payload.text) }];
    case "subagentStart":
      return [{ id, subagent, kind: "subagent_start", text: contentText(payload.task ?? payload.subagent_type) }];
    case "subagentStop":
      return [{ id: subagent && id, subagent, kind: "subagent_end", text: contentText(payload.summary), status }];
    case "stop":
      return [{ id, kind: "turn_end", text: "", status }];
    default:
      return [];
  }
}

function toAction(name: string, input: Fields, cwd: unknown): Action | undefined {
  if (name === "Shell") return { kind: "shell", command: contentText(input.command) };
  const path = asString(input.file_path ?? input.path);
  if (!path) return undefined;
  if (name === "Read") return { kind: "read", paths: [path] };
  if (name === "Delete") return editAction([{ path, how: "delete" }], cwd);
  return name === "Write" ? editAction([parseChange(path, input)], cwd) : undefined;
}

function endedEvents(payload: Fields): ReportedEvent[] {
  const [event, name] = [payload.hook_event_name, toolName(payload)];
  const input = asFields(payload.tool_input);
  if (name === "Shell") {
    const cwd = commandFolder(input);
    return [{ kind: "shell", command: contentText(input.command), ...shellState(payload), ...(cwd ? { cwd } : {}) }];
  }
  const path = asString(input.file_path ?? input.path);
  // afterFileEdit reports the edit itself.
  if (path && name === "Write") return [toolEvent(name, path)];
  if (!path || (name !== "Read" && name !== "Delete")) return [toolEvent(name, input)];
  return event === "postToolUse" ? [{ kind: name === "Read" ? "read" : "edit", path }] : [];
}

function shellState(payload: Fields): { exit: Exit; output?: string; durationMs?: number } {
  const durationMs = asNumber(payload.duration);
  if (payload.hook_event_name === "postToolUseFailure") {
    const exit = FAILURES.get(payload.is_interrupt ? "timeout" : payload.failure_type) ?? { kind: "unknown" };
    return { exit, output: contentText(payload.error_message), durationMs };
  }
  const result = asFields(parseJson(contentText(payload.tool_output)));
  const output = [result.output, result.stdout, result.stderr].flatMap((text) => asString(text) ?? []).join("\n");
  return { exit: asExit(result.exitCode), output, durationMs };
}
