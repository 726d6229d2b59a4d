import { ASKS_TO_USE, type Exit } from "@/lib/activity/event";
import { type Fields, isFields } from "@/lib/base/fields";
import type { HookCall, ReportedEvent } from "./adapter";

// Tools add and change fields from release to release, so each is read by itself and none is required.

export const asFields = (value: unknown): Fields => (isFields(value) ? value : {});
export const asObjects = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);
export const asString = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined;
export const asNumber = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

export function asTime(epochMs: unknown): string | undefined {
  return (typeof epochMs === "number" && new Date(epochMs).toJSON()) || undefined;
}

/** A text, or the texts in a list of content blocks. */
export function contentText(value: unknown): string {
  if (typeof value === "string") return value;
  return asObjects(value)
    .flatMap(({ text }) => asString(text) ?? [])
    .join("\n");
}

export function asExit(code: unknown): Exit {
  return typeof code === "number" && Number.isInteger(code) ? { kind: "code", code } : { kind: "unknown" };
}

/** A call that is neither a command, a read nor an edit. */
export function toolEvent(name: string, input: unknown, pending = false): ReportedEvent {
  return { kind: "tool", name, text: typeof input === "string" ? input : JSON.stringify(input), pending };
}

export function hookPayload(payload: unknown, tool: string, idField = "session_id"): Fields {
  if (isFields(payload) && asString(payload.hook_event_name) && asString(payload[idField])) return payload;
  throw new Error(`Not a ${tool} hook event: it needs hook_event_name and ${idField}.`);
}

const LISTENING = ["PostToolUse", "PostToolUseFailure", "UserPromptSubmit", "AfterTool", "BeforeAgent"];

/** The notices that mean an open question. One with no type is taken for such. */
const ASKING = /^(permission_prompt|elicitation_(url_)?dialog|agent_needs_input|ToolPermission|)$/;

/** A server or a watcher never ends, so nothing waits for it. */
const RUNS_FOR_EVER = /\b(dev|serve|(run)?server|start|watch|preview|storybook|tail -[fF])\b/;

/** Such a turn goes on by itself when a background task ends. */
function awaitsJobs({ background_tasks: tasks }: Fields): boolean {
  return asObjects(tasks).some(
    ({ status, command }) =>
      (status === "running" || status === "pending") && !RUNS_FOR_EVER.test(asString(command) ?? ""),
  );
}

/** Most tools wrap their events alike. */
export function hookCall(tool: string, payload: Fields, stopEvent: string, events: ReportedEvent[]): HookCall {
  const subagent = asString(payload.agent_id);
  const moments = new Map<unknown, HookCall["moment"]>([
    ["SessionStart", (payload.source ?? "startup") === "startup" ? "start" : "restart"],
    [stopEvent, awaitsJobs(payload) ? null : "stop"],
    ["SessionEnd", "end"],
  ]);
  return {
    tool,
    conversation: asString(payload.session_id) ?? null,
    cwd: asString(payload.cwd) ?? null,
    transcript: asString(payload.transcript_path) ?? null,
    moment: subagent ? null : (moments.get(payload.hook_event_name) ?? null),
    listens: subagent ? undefined : LISTENING.find((name) => name === payload.hook_event_name),
    events: subagent ? events.map((event) => ({ subagent, ...event })) : events,
  };
}

/** The events around tool calls, by the names that several tools share. */
export function turnEvents(payload: Fields): ReportedEvent[] {
  const said = contentText(payload.last_assistant_message);
  switch (payload.hook_event_name) {
    case "SessionStart":
      // A conversation is compacted in mid-turn.
      return payload.source === "compact" ? [] : [{ kind: "session_start" }];
    case "SessionEnd":
      return [{ kind: "session_end" }];
    case "UserPromptSubmit":
      return [{ kind: "prompt", text: contentText(payload.prompt) }];
    case "PermissionRequest": {
      const input = asFields(payload.tool_input);
      const subject = contentText(input.command ?? input.file_path);
      return [
        { kind: "waiting", text: `${ASKS_TO_USE} ${contentText(payload.tool_name)}${subject && `: ${subject}`}` },
      ];
    }
    case "Notification":
      if (payload.notification_type === "idle_prompt") return [{ kind: "idle" }];
      return ASKING.test(contentText(payload.notification_type))
        ? [{ kind: "waiting", text: contentText(payload.message) }]
        : [];
    case "SubagentStart":
      return [
        { kind: "subagent_start", id: `start:${contentText(payload.agent_id)}`, text: contentText(payload.agent_type) },
      ];
    case "SubagentStop":
      return [{ kind: "subagent_end", text: said }];
    case "Stop":
      return [
        awaitsJobs(payload) ? { kind: "message", text: said, background: true } : { kind: "turn_end", text: said },
      ];
    case "StopFailure":
      return [{ kind: "turn_end", text: said, status: "error" }];
    case "Interrupt":
      return [{ kind: "turn_end", text: "", status: "interrupted" }];
    default:
      return [];
  }
}

export const REPLIES = {
  greet: (text: string) => ({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: text } }),
  tell: (text: string, event: string) => ({ hookSpecificOutput: { hookEventName: event, additionalContext: text } }),
  pushBack: (reason: string) => ({ decision: "block", reason }),
  // A tool may ignore a reply that has any other key.
  deny: (reason: string) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
  }),
};
