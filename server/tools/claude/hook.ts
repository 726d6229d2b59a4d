import type { Action } from "@/lib/activity/action";
import type { Exit, ShellDetail } from "@/lib/activity/event";
import type { Fields } from "@/lib/base/fields";
import type { Adapter, ReportedEvent } from "@/server/tools/shared/adapter";
import { announcing, parseChange, editAction } from "@/server/tools/shared/actions";
import { countLines } from "@/server/tools/shared/patch";
import {
  asExit,
  asFields,
  hookCall,
  hookPayload,
  asObjects,
  asNumber,
  REPLIES,
  asString,
  contentText,
  toolEvent,
  turnEvents,
} from "@/server/tools/shared/payload";

const EDITORS = new Set(["Write", "Edit", "MultiEdit", "NotebookEdit"]);
const SHELLS = new Set(["Bash", "PowerShell", "Monitor"]);
const STOPPERS = new Set(["TaskStop", "KillShell", "KillBash"]);

export const adapter: Adapter = {
  ...REPLIES,
  read(given) {
    const payload = hookPayload(given, "Claude Code");
    return hookCall("claude", payload, "Stop", toEvents(payload));
  },
};

function toEvents(payload: Fields): ReportedEvent[] {
  const call = { id: asString(payload.tool_use_id), name: contentText(payload.tool_name), input: payload.tool_input };
  const ended = (outcome: ClaudeResult): ReportedEvent[] =>
    callEvents(call, outcome).map((event) =>
      event.kind === "shell" ? { ...event, durationMs: asNumber(payload.duration_ms), cwdIsFinal: true } : event,
    );
  switch (payload.hook_event_name) {
    case "PreToolUse":
      return [{ id: call.id, ...announcing(call.name, call.input, toAction(call, payload.cwd)) }];
    case "PostToolUse":
      return ended({ response: asFields(payload.tool_response) });
    case "PostToolUseFailure":
      return [
        ...ended({ error: contentText(payload.error), otherwise: payload.is_interrupt ? "killed" : "unknown" }),
        // No stop event follows an interruption.
        ...(payload.is_interrupt && !payload.agent_id ? [{ kind: "idle" } as const] : []),
      ];
    case "PostToolBatch":
      // All that follows a denied call. It changes nothing about a call that has had its own ending.
      return asObjects(payload.tool_calls).flatMap(({ tool_name: name, tool_use_id: id, tool_response: response }) =>
        SHELLS.has(contentText(name)) && !/^Exit code \d/.test(contentText(response))
          ? endingEvents(id, { kind: "not_run" })
          : [],
      );
    case "UserPromptSubmit":
      return notifiedEndings(contentText(payload.prompt)) ?? turnEvents(payload);
    default:
      return turnEvents(payload);
  }
}

function toAction({ name, input: given }: ToolCall, cwd: unknown): Action | undefined {
  const input = asFields(given);
  if (isShell(name, input)) return { kind: "shell", command: contentText(input.command) };
  const path = asString(input.file_path ?? input.notebook_path);
  if (path && name === "Read") return { kind: "read", paths: [path] };
  return path && EDITORS.has(name) ? editAction([parseChange(path, input)], cwd) : undefined;
}

/** A monitor may watch a socket in place of a command. */
function isShell(name: string, { command }: Fields): boolean {
  return SHELLS.has(name) && (name !== "Monitor" || typeof command === "string");
}

/** A monitor's call returns as soon as its command has started. */
function asBackground(outcome: ClaudeResult): ClaudeResult {
  return "error" in outcome ? outcome : { response: { backgroundTaskId: outcome.response.taskId } };
}

export interface ToolCall {
  id: string | undefined;
  name: string;
  input: unknown;
}

/** `otherwise` is what an error with no status in it stands for. */
export type ClaudeResult =
  { response: Fields; isDoubtful?: boolean } | { error: string; otherwise: "killed" | "not_run" | "unknown" };

/** A tool call, before it has an outcome or after. A read or an edit counts only once it has happened. */
export function callEvents({ id, name, input }: ToolCall, outcome: ClaudeResult | null): ReportedEvent[] {
  const { command, file_path: file, notebook_path: notebook } = asFields(input);
  if (isShell(name, asFields(input))) {
    const ending = outcome
      ? shellEnding(name === "Monitor" ? asBackground(outcome) : outcome)
      : ({ exit: { kind: "running" } } as const);
    return [{ id, kind: "shell", command: contentText(command), ...ending }];
  }
  const path = asString(file ?? notebook);
  if (!path || !(name === "Read" || EDITORS.has(name)))
    return [{ id, ...toolEvent(name, input, !outcome) }, ...stoppedJobs({ id, name, input }, outcome)];
  if (!outcome || "error" in outcome) return [];
  if (name === "Read") return [{ id, kind: "read", path }];
  const diff = asObjects(outcome.response.structuredPatch).flatMap(({ lines }) => lines);
  return [{ id, kind: "edit", path, ...(diff.length > 0 ? countLines(diff.join("\n")) : {}) }];
}

/** A stopped command may still be notified as "completed (exit code 0)", so its end is recorded here first. */
function stoppedJobs({ name, input }: ToolCall, outcome: ClaudeResult | null): ReportedEvent[] {
  if (!STOPPERS.has(name) || !outcome || "error" in outcome) return [];
  const job = asString(asFields(input).task_id ?? asFields(input).shell_id);
  const isShell = (outcome.response.task_type ?? "local_bash") === "local_bash";
  return job && isShell
    ? [{ id: `stop:${job}`, kind: "shell", command: "", job, background: true, exit: { kind: "killed" } }]
    : [];
}

function shellEnding(outcome: ClaudeResult): Pick<ShellDetail, "exit" | "output" | "background" | "job"> {
  if ("error" in outcome) {
    const [heading = "", code] = /^Exit code ([1-9]\d*)(?:\n|$)/.exec(outcome.error) ?? [];
    const output = outcome.error.slice(heading.length);
    if (!code) return { exit: { kind: outcome.otherwise }, output };
    const timedOut = code === "143" && output.startsWith("Command timed out after");
    return { exit: timedOut ? { kind: "killed" } : asExit(Number(code)), output };
  }
  const { stdout, stderr, interrupted, backgroundTaskId, returnCodeInterpretation, exitMeaning } = outcome.response;
  const output = [stdout, stderr].flatMap((text) => asString(text) ?? []).join("\n");
  if (backgroundTaskId) return { exit: { kind: "running" }, output, background: true, job: asString(backgroundTaskId) };
  if (interrupted) return { exit: { kind: "killed" }, output };
  // Exit 1 from a line that ends in grep, diff or test is reported as a success.
  if (returnCodeInterpretation || exitMeaning) return { exit: { kind: "failed" }, output };
  return { exit: asExit(typeof stdout === "string" && !outcome.isDoubtful ? 0 : null), output };
}

/** How background commands ended. Null where the text is not a notification, but somebody's prompt. */
export function notifiedEndings(text: string): ReportedEvent[] | null {
  if (!text.startsWith("<task-notification>")) return null;
  return text.split("</task-notification>").flatMap((notice) => {
    const tag = (name: string): string => new RegExp(`<${name}>(.*?)</${name}>`, "s").exec(notice)?.[1] ?? "";
    const [status, summary] = [tag("status"), tag("summary")];
    if (!/^(Background command|Monitor .*(ended|stopped|failed))/s.test(summary) || !status) return [];
    const code = /exit code (\d+)\)?$/.exec(summary)?.[1];
    const isBelievable = code && (code !== "0" || status === "completed");
    const kind = status === "failed" ? "failed" : status === "completed" ? "unknown" : "killed";
    return endingEvents(tag("tool-use-id"), isBelievable ? asExit(Number(code)) : { kind });
  });
}

function endingEvents(id: unknown, exit: Exit): ReportedEvent[] {
  return asString(id) ? [{ id: asString(id), kind: "shell", command: "", exit }] : [];
}
