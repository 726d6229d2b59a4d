import path from "node:path";
import { fileURLToPath } from "node:url";
import type { ShellDetail } from "@/lib/activity/event";
import type { Fields } from "@/lib/base/fields";
import type { Adapter, ReportedEvent } from "@/server/tools/shared/adapter";
import { announcing, editAction } from "@/server/tools/shared/actions";
import { changesIn, editsIn } from "@/server/tools/shared/patch";
import {
  asExit,
  asFields,
  hookCall,
  hookPayload,
  asNumber,
  REPLIES,
  asString,
  contentText,
  toolEvent,
  turnEvents,
} from "@/server/tools/shared/payload";
import { lastRows } from "@/server/tools/shared/tail";

export const adapter: Adapter = {
  ...REPLIES,
  read(given) {
    const payload = hookPayload(given, "Codex");
    return hookCall("codex", payload, "Stop", toEvents(payload));
  },
};

function toEvents(payload: Fields): ReportedEvent[] {
  if (payload.hook_event_name === "PreToolUse") return [announced(payload)];
  return payload.hook_event_name === "PostToolUse" ? endedEvents(payload) : turnEvents(payload);
}

function announced({ tool_name: tool, tool_input: input, tool_use_id: call, cwd }: Fields): ReportedEvent {
  const [id, name, command] = [asString(call), contentText(tool), contentText(asFields(input).command)];
  if (name === "Bash") return { id, ...announcing(name, input, { kind: "shell", command }) };
  const changes = name === "apply_patch" ? changesIn(command) : [];
  if (!changes[0]) return { id, ...announcing(name, input) };
  // The edit of its first file takes this event's place.
  return { id: id && editId(id, changes[0].path, cwd), ...announcing(name, input, editAction(changes, cwd)) };
}

function endedEvents(payload: Fields): ReportedEvent[] {
  const { tool_name: name, tool_input: input, tool_response: response } = payload;
  const id = asString(payload.tool_use_id);
  const command = contentText(asFields(input).command);
  if (name === "apply_patch") {
    const edits = /^Exit code: [1-9]/.test(contentText(response)) ? [] : editsIn(command);
    return edits.map((edit) => ({ ...edit, id: id && editId(id, "path" in edit ? edit.path : "", payload.cwd) }));
  }
  if (name !== "Bash") return [{ id, ...toolEvent(contentText(name), input) }];
  // The hook is told only the output. The status is in the rollout, which is written first.
  const item = id ? executionIn(asString(payload.transcript_path), id) : {};
  return [{ id, kind: "shell", command, output: contentText(response), ...commandEnding(item) }];
}

function executionIn(rollout: string | undefined, id: string): Fields {
  for (const { payload } of lastRows(rollout, id)) {
    const item = asFields(asFields(payload).item);
    if (item.type === "CommandExecution" && item.id === id) return item;
  }
  return {};
}

/** One patch changes several files, and the rollout lists them in an order of its own. */
export function editId(call: string, file: string, cwd: unknown): string {
  return `${call}:${path.resolve(contentText(cwd), file)}`;
}

/** From a rollout's CommandExecution. Codex writes -1 for a command that it killed. */
export function commandEnding(item: Fields): Pick<ShellDetail, "exit" | "durationMs"> & { cwd?: string } {
  const { secs, nanos } = asFields(item.duration);
  const kind = item.status === "declined" ? "not_run" : item.exit_code === -1 ? "killed" : null;
  const cwd = asString(item.cwd);
  return {
    exit: kind ? { kind } : asExit(item.exit_code),
    ...(typeof secs === "number" ? { durationMs: Math.round(secs * 1000 + (asNumber(nanos) ?? 0) / 1e6) } : {}),
    ...(cwd ? { cwd: cwd.startsWith("file:///") ? fileURLToPath(cwd) : cwd } : {}),
  };
}
