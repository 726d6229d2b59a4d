import type { Action } from "@/lib/activity/action";
import type { Fields } from "@/lib/base/fields";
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
  turnEvents,
} from "@/server/tools/shared/payload";

/** OpenCode has plugins in place of hooks. Ours sends these payloads, with OpenCode's own tool names and arguments. */
export const adapter: Adapter = {
  read(given) {
    const payload = hookPayload(given, "OpenCode");
    return hookCall("opencode", payload, "Stop", toEvents(payload));
  },
  greet: (context) => ({ context }),
  tell: (context) => ({ context }),
  pushBack: (reason) => ({ decision: "block", reason }),
  deny: (reason) => ({ decision: "deny", reason }),
};

function toEvents(payload: Fields): ReportedEvent[] {
  const event = contentText(payload.hook_event_name);
  // A prompt is sent again once it is answered.
  const prompt = { id: asString(payload.prompt_id), endedAt: asString(payload.answered_at) };
  if (!event.includes("ToolUse")) return turnEvents(payload).map((each) => (prompt.id ? { ...each, ...prompt } : each));
  const [id, name, input] = [
    asString(payload.tool_use_id),
    contentText(payload.tool_name),
    asFields(payload.tool_input),
  ];
  const action = toAction(name, input, payload.cwd);
  const cwd = asString(input.workdir);
  if (event === "PreToolUse") return [{ id, cwd, ...announcing(name, input, action) }];
  const { exit, output } = asFields(payload.tool_response);
  const shell = { exit: asExit(exit), output: contentText(output) };
  return endedCall({ id, name, input, action }, event !== "PostToolUse", shell).map((each) => ({ ...each, cwd }));
}

function toAction(name: string, input: Fields, cwd: unknown): Action | undefined {
  if (name === "bash") return { kind: "shell", command: contentText(input.command) };
  const patched = changesIn(contentText(input.patchText));
  if (patched.length > 0) return editAction(patched, cwd);
  const file = asString(input.filePath);
  if (file && name === "read") return { kind: "read", paths: [file] };
  if (!file || !["write", "edit", "multiedit"].includes(name)) return undefined;
  const { content, oldString: old_string, newString: new_string, replaceAll: replace_all } = input;
  return editAction([parseChange(file, { content, old_string, new_string, replace_all })], cwd);
}
