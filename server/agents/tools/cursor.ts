import type { Exit } from "@/lib/activity/event";
import type { Fields } from "@/lib/fcop/fields";
import type { Action } from "@/lib/policy/action";
import type { Adapter, HookCall, ReportedEvent } from "@/server/agents/adapter";
import { parseJson } from "@/server/store/json-lines";
import { announcing, changeOf, editAction } from "./actions";
import { exitOf, fieldsOf, hookPayload, numberOf, stringOf, textOf, toolEvent } from "./payload";

const FAILURES = new Map<unknown, Exit>([
  ["error", { kind: "failed" }],
  ["timeout", { kind: "killed" }],
  ["permission_denied", { kind: "not_run" }],
]);

/** Written from Cursor's documentation. */
export const cursor: Adapter = {
  read(given) {
    const payload = hookPayload(given, "Cursor", "conversation_id");
    const moments = new Map<unknown, HookCall["moment"]>([
      ["sessionStart", "start"],
      ["stop", (payload.status ?? "completed") === "completed" ? "stop" : null],
      ["sessionEnd", "end"],
    ]);
    return {
      tool: "cursor",
      conversation: stringOf(payload.parent_conversation_id) ?? textOf(payload.conversation_id),
      cwd: folderOf(payload) ?? null,
      transcript: stringOf(payload.transcript_path) ?? null,
      moment: moments.get(payload.hook_event_name) ?? null,
      events: eventsOf(payload),
    };
  },
  greet: (text) => ({ additional_context: text }),
  pushBack: (reason) => ({ followup_message: reason }),
  deny: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
};

function folderOf(payload: Fields): string | undefined {
  return stringOf(payload.cwd) ?? stringOf([payload.workspace_roots].flat()[0]);
}

function eventsOf(payload: Fields): ReportedEvent[] {
  // An event that Claude Code's hooks also have arrives twice, and must get the same id both times.
  const once = [payload.hook_event_name, payload.generation_id, payload.subagent_id, payload.loop_count].join(":");
  const id = payload.generation_id ? once : undefined;
  const [subagent, status] = [stringOf(payload.subagent_id), stringOf(payload.status)];
  switch (payload.hook_event_name) {
    case "sessionStart":
      return [{ id: once, kind: "session_start" }];
    case "sessionEnd":
      return [{ id: once, kind: "session_end" }];
    case "beforeSubmitPrompt":
      return [{ id, kind: "prompt", text: textOf(payload.prompt) }];
    case "preToolUse": {
      const [name, input] = [textOf(payload.tool_name), fieldsOf(payload.tool_input)];
      const event = announcing(name, input, actionOf(name, input, folderOf(payload)));
      return [{ ...event, id: stringOf(payload.tool_use_id), cwd: stringOf(input.working_directory) }];
    }
    case "postToolUse":
    case "postToolUseFailure":
      return endedEvents(payload).map((event) => ({ ...event, id: stringOf(payload.tool_use_id) }));
    case "afterFileEdit":
      return stringOf(payload.file_path) ? [{ kind: "edit", path: textOf(payload.file_path) }] : [];
    case "afterAgentResponse":
      return [{ kind: "message", text: textOf(payload.text) }];
    case "afterAgentThought":
      return [{ kind: "reasoning", text: textOf(payload.text) }];
    case "subagentStart":
      return [{ id, subagent, kind: "subagent_start", text: textOf(payload.task ?? payload.subagent_type) }];
    case "subagentStop":
      return [{ id: subagent && id, subagent, kind: "subagent_end", text: textOf(payload.summary), status }];
    case "stop":
      return [{ id, kind: "turn_end", text: "", status }];
    default:
      return [];
  }
}

function actionOf(name: string, input: Fields, cwd: unknown): Action | undefined {
  if (name === "Shell") return { kind: "shell", command: textOf(input.command) };
  const path = stringOf(input.file_path ?? input.path);
  if (!path) return undefined;
  if (name === "Read") return { kind: "read", paths: [path] };
  if (name === "Delete") return editAction([{ path, how: "delete" }], cwd);
  return name === "Write" ? editAction([changeOf(path, input)], cwd) : undefined;
}

function endedEvents(payload: Fields): ReportedEvent[] {
  const { hook_event_name: event, tool_name: name } = payload;
  const input = fieldsOf(payload.tool_input);
  if (name === "Shell") {
    const cwd = stringOf(input.working_directory);
    return [{ kind: "shell", command: textOf(input.command), ...shellState(payload), ...(cwd ? { cwd } : {}) }];
  }
  const path = stringOf(input.file_path ?? input.path);
  // afterFileEdit reports the edit itself.
  if (path && name === "Write") return [toolEvent(name, path)];
  if (!path || (name !== "Read" && name !== "Delete")) return [toolEvent(textOf(name), input)];
  return event === "postToolUse" ? [{ kind: name === "Read" ? "read" : "edit", path }] : [];
}

function shellState(payload: Fields): { exit: Exit; output?: string; durationMs?: number } {
  const durationMs = numberOf(payload.duration);
  if (payload.hook_event_name === "postToolUseFailure") {
    const exit = FAILURES.get(payload.is_interrupt ? "timeout" : payload.failure_type) ?? { kind: "unknown" };
    return { exit, output: textOf(payload.error_message), durationMs };
  }
  const result = fieldsOf(parseJson(textOf(payload.tool_output)));
  const output = [result.output, result.stdout, result.stderr].flatMap((text) => stringOf(text) ?? []).join("\n");
  return { exit: exitOf(result.exitCode), output, durationMs };
}
