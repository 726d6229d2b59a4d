import fs from "node:fs";
import type { Action } from "@/lib/activity/action";
import type { ShellDetail } from "@/lib/activity/event";
import type { Fields } from "@/lib/base/fields";
import { hashValue } from "@/lib/base/digest";
import { announcing, editAction, parseChange } from "@/server/tools/shared/actions";
import type { Adapter, ReportedEvent } from "@/server/tools/shared/adapter";
import { endedCall } from "@/server/tools/shared/endings";
import { changesIn } from "@/server/tools/shared/patch";
import {
  asExit,
  asFields,
  asString,
  contentText,
  hookCall,
  hookPayload,
  REPLIES,
  turnEvents,
} from "@/server/tools/shared/payload";
import { lastRows } from "@/server/tools/shared/tail";

const TRANSCRIPT_WAIT_MS = 1500;

export const adapter: Adapter = {
  read(given) {
    const { sessionId, parent_agent_id: parent, session_id: own, source, ...rest } = asFields(given);
    // A sub-agent has a session of its own.
    // Some events, which we have no use for, come to Claude Code's hook with no name.
    const named = {
      hook_event_name: sessionId && "unnamed",
      ...rest,
      session_id: parent ?? own ?? sessionId,
      source: source === "new" ? "startup" : source,
    };
    const payload = hookPayload(named, "Copilot CLI");
    const call = hookCall("copilot", payload, "Stop", toEvents(payload));
    // It drops the reply to a prompt, and to a failed call unless the hook exits 2.
    return call.listens === "PostToolUse" ? call : { ...call, listens: undefined };
  },
  greet: (additionalContext) => ({ additionalContext }),
  tell: (additionalContext) => ({ additionalContext }),
  pushBack: REPLIES.pushBack,
  deny: (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason }),
};

function toEvents(payload: Fields): ReportedEvent[] {
  const { hook_event_name: event, agent_id: subagent, timestamp, tool_name: tool, tool_input: input } = payload;
  const call = tool ? hashValue([subagent ?? "", tool, input ?? ""]).slice(0, 12) : undefined;
  // The same event may also come through Claude Code's hook.
  const id = timestamp ? [event, call ?? subagent, timestamp].join(":") : undefined;
  if (!call || !contentText(event).includes("ToolUse")) return aroundCalls(payload).map((each) => ({ id, ...each }));
  const name = contentText(tool).replace(/^holdpoint-/, "mcp__holdpoint__");
  const action = toAction(name, input, payload.cwd);
  if (event === "PreToolUse") return [{ id: id ?? `${call}:${Date.now()}`, call, ...announcing(name, input, action) }];
  const { text_result_for_llm: text, result_type: type = "success" } = asFields(payload.tool_result);
  const hasFailed = event === "PostToolUseFailure" || type !== "success";
  const events = endedCall({ id, name, input, action }, hasFailed, shellEnding(contentText(text ?? payload.error)));
  return events.map((each, index) => (index === 0 ? { ...each, endsCall: call } : each));
}

function aroundCalls(payload: Fields): ReportedEvent[] {
  const { hook_event_name: event, agent_id: subagent } = payload;
  if (event === "Stop") return subagent ? [] : [{ kind: "turn_end", text: lastAnswer(payload) }];
  if (event !== "UserPromptSubmit") return turnEvents(payload);
  if (subagent) return [{ kind: "subagent_start", text: contentText(payload.agent_type) }];
  return contentText(payload.prompt).startsWith("<system_notification>") ? [] : turnEvents(payload);
}

function toAction(name: string, given: unknown, cwd: unknown): Action | undefined {
  const input = asFields(given);
  if (/^(bash|powershell)$/i.test(name)) return { kind: "shell", command: contentText(input.command) };
  const file = asString(input.path);
  if (file && (/^(read|view)$/i.test(name) || input.command === "view")) return { kind: "read", paths: [file] };
  if (!/^(write|create|edit|apply_patch|str_replace_editor)$/i.test(name)) return undefined;
  const change = { content: input.file_text, old_string: input.old_str, new_string: input.new_str };
  const patch = contentText(input.input ?? input.patch ?? given);
  const changes = file ? [parseChange(file, change)] : changesIn(patch);
  return changes.length > 0 ? editAction(changes, cwd) : undefined;
}

/** The stop event does not hold it. */
function lastAnswer({ transcript_path: given, timestamp }: Fields): string {
  const file = asString(given);
  if (file && timestamp && fs.existsSync(file)) awaitTranscript(file, timestamp);
  for (const { type, data, agentId } of lastRows(file, '.message"')) {
    if (agentId) continue;
    if (type === "user.message") break;
    if (type === "assistant.message") return contentText(asFields(data).content);
  }
  return "";
}

/** It is written in batches. The row that notes this very hook comes after the answer. */
function awaitTranscript(file: string, timestamp: unknown): void {
  const isWritten = (): boolean => !lastRows(file, `"timestamp":${Date.parse(contentText(timestamp))}`).next().done;
  for (const end = Date.now() + TRANSCRIPT_WAIT_MS; Date.now() < end && !isWritten();)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
}

/** The status is the last line, after the output. A background command's never reaches a hook. */
function shellEnding(text: string): Pick<ShellDetail, "exit" | "output" | "background"> {
  const [trailer, code] = /\n?<(?:shellId: \S+ completed|exited) with exit code (\d+)>$/.exec(text) ?? [];
  if (trailer) return { exit: asExit(Number(code)), output: text.slice(0, -trailer.length) };
  return { exit: { kind: "unknown" }, output: text, background: text.startsWith("<command started in") || undefined };
}
