import path from "node:path";
import type { Action } from "@/lib/activity/action";
import type { ShellDetail } from "@/lib/activity/event";
import type { Fields } from "@/lib/base/fields";
import { entriesIn } from "@/server/system/files";
import type { Adapter, ReportedEvent } from "@/server/tools/shared/adapter";
import { announcing, parseChange, editAction } from "@/server/tools/shared/actions";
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
import { lastRows } from "@/server/tools/shared/tail";

export const adapter: Adapter = {
  ...REPLIES,
  read(given) {
    const payload = hookPayload(given, "Gemini CLI");
    return hookCall("gemini", payload, "AfterAgent", toEvents(payload));
  },
  deny: (reason) => ({ decision: "deny", reason }),
};

function toEvents(payload: Fields): ReportedEvent[] {
  const [name, input] = [contentText(payload.tool_name), asFields(payload.tool_input)];
  switch (payload.hook_event_name) {
    case "BeforeAgent":
      return [{ kind: "prompt", text: typedText(contentText(payload.prompt)) }];
    case "BeforeTool": {
      const cwd = name === "run_shell_command" ? asString(input.dir_path) : undefined;
      return [{ ...announcing(name, input, toAction(name, input, payload.cwd)), ...openCall(payload), cwd }];
    }
    case "AfterTool": {
      const { llmContent, returnDisplay, error } = asFields(payload.tool_response);
      const outcome = { text: contentText(llmContent), display: returnDisplay, isError: Boolean(error) };
      return callEvents(name, input, outcome).map((event) => ({ ...event, ...openCall(payload) }));
    }
    case "AfterAgent":
      return [{ kind: "turn_end", text: lastAnswer(payload) }];
    default:
      return turnEvents(payload);
  }
}

function toAction(name: string, input: Fields, cwd: unknown): Action | undefined {
  if (name === "run_shell_command") return { kind: "shell", command: contentText(input.command) };
  const file = asString(input.file_path);
  if (file && name === "read_file") return { kind: "read", paths: [file] };
  return file && (name === "write_file" || name === "replace")
    ? editAction([parseChange(file, input)], cwd)
    : undefined;
}

/** Hooks name neither the call nor the sub-agent. The transcripts do, from before the call starts. */
function openCall(payload: Fields): { id: string; subagent?: string } | null {
  const main = asString(payload.transcript_path);
  if (!main) return null;
  const callSubject = (input: unknown): string => asString(asFields(input).command) ?? JSON.stringify(input);
  const isIt = ({ name, args, result }: Fields): boolean =>
    !result && name === payload.tool_name && callSubject(args) === callSubject(payload.tool_input);
  const idIn = (file: string): string | undefined => {
    const [latest] = lastRows(file, '"toolCalls"');
    return asString(asObjects(latest?.toolCalls).find(isIt)?.id);
  };
  const id = idIn(main);
  if (id) return { id };
  for (const file of subagentChats(main, contentText(payload.session_id))) {
    const found = idIn(file);
    if (found) return { id: found, subagent: path.basename(file, ".jsonl") };
  }
  return null;
}

function subagentChats(main: string, conversation: string): string[] {
  const folder = path.join(path.dirname(main), path.basename(conversation));
  return entriesIn(folder).map(({ name }) => path.join(folder, name));
}

/** Gemini CLI joins what hooks said, such as our greeting, to the person's prompt. */
export function typedText(prompt: string): string {
  return prompt.replaceAll(/<hook_context>[^]*?<\/hook_context>/g, "").trim();
}

/** The hook is given all that was said since the prompt, answers that were pushed back included. */
function lastAnswer({ prompt_response: response, transcript_path: transcript }: Fields): string {
  const [latest] = lastRows(asString(transcript), '"type":"gemini"');
  const [all, last] = [contentText(response).trim(), contentText(latest?.content).trim()];
  return last && all.endsWith(`\n${last}`) ? last : all;
}

/** `text` is what the model is told, and `display` what the person is shown. */
interface GeminiResult {
  text: string;
  display: unknown;
  isError: boolean;
}

export function callEvents(name: string, input: Fields, outcome: GeminiResult | null): ReportedEvent[] {
  const file = asString(input.file_path);
  if (name === "run_shell_command") {
    const ending = outcome ? shellEnding(outcome) : ({ exit: { kind: "running" } } as const);
    const cwd = asString(input.dir_path);
    return [{ kind: "shell", command: contentText(input.command), ...ending, ...(cwd ? { cwd } : {}) }];
  }
  if (name === "complete_task") {
    const text = asString(input.result) ?? asString(asFields(input.result).response) ?? JSON.stringify(input);
    return outcome ? [{ kind: "subagent_end", text }] : [];
  }
  if (!file || !["read_file", "write_file", "replace"].includes(name)) return [toolEvent(name, input, !outcome)];
  if (!outcome || outcome.isError) return [];
  if (name === "read_file") return [{ kind: "read", path: file }];
  const { model_added_lines: added, model_removed_lines: removed } = asFields(asFields(outcome.display).diffStat);
  return [{ kind: "edit", path: file, added: asNumber(added), removed: asNumber(removed) }];
}

const TRAILER = /(?:\nExit Code: (-?\d+))?(\nSignal: \w+)?(?:\nBackground PIDs: [\d, ]+)?\nProcess Group PGID: \d+$/;

/** The status is a trailer after the output, and 0 is left out. So it is 0 only where the trailer is whole. */
function shellEnding({ text, display, isError }: GeminiResult): Pick<ShellDetail, "exit" | "output" | "background"> {
  const body =
    /^(?:Output too large[^\n]*\n)?<untrusted_context>\n(.*)\n<\/untrusted_context>/s.exec(text)?.[1] ?? text;
  if (/^Command was (automatically )?cancelled/.test(body)) return { exit: { kind: "killed" }, output: body };
  if (/^Command (moved to|is running in) background/.test(body)) return { exit: { kind: "unknown" }, background: true };
  if (isError && /^Tool execution (blocked|denied by policy)/.test(body))
    return { exit: { kind: "not_run" }, output: body };
  // Output that ends like a trailer must not be read as one.
  const shown = typeof display === "string" && body.startsWith(`Output: ${display}\n`) ? `Output: ${display}` : "";
  const trailer = TRAILER.exec(body.slice(shown.length));
  if (!trailer) return { exit: { kind: "unknown" }, output: body };
  const [whole, code, signal] = trailer;
  const output = body.slice(0, -whole.length).replace(/^Output: (\(empty\)$)?/, "");
  if (signal) return { exit: { kind: "killed" }, output };
  const isClean = !isError && !/\nError: [^\n]*$/.test(body.slice(shown.length, -whole.length));
  return { exit: asExit(code ? Number(code) : isClean ? 0 : null), output };
}
