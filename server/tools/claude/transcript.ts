import type { Fields } from "@/lib/base/fields";
import type { ReportedEvent } from "@/server/tools/shared/adapter";
import { type ToolCall, callEvents, notifiedEndings, type ClaudeResult } from "./hook";
import { asFields, asObjects, asNumber, asString, contentText } from "@/server/tools/shared/payload";
import type { TranscriptFormat } from "@/server/tools/shared/transcript-format";

/** Programs whose exit 1 Claude Code reports as a success. */
const FORGIVEN = /(^|[;&|(\n])\s*(git\s+)?([ef]?grep|rg|diff|find|test|\[)\s/;

export const transcript: TranscriptFormat = {
  tool: "claude",
  recognises: (row) => typeof row.sessionId === "string" && typeof row.type === "string",
  open() {
    const calls = new Map<unknown, ToolCall>();
    return (row) => {
      const origin = {
        agent: asString(row.sessionId),
        subagent: asString(row.agentId),
        at: asString(row.timestamp),
        cwd: asString(row.cwd),
      };
      return toEvents(row, calls).map((event) => ({ ...origin, ...event }));
    };
  },
};

function toEvents(row: Fields, calls: Map<unknown, ToolCall>): ReportedEvent[] {
  if (row.type === "queue-operation") return notifiedEndings(contentText(row.content)) ?? [];
  if (row.type === "assistant") return answerEvents(row, calls);
  if (row.type !== "user" || row.isMeta || row.isCompactSummary) return [];
  const { content } = asFields(row.message);
  const results = asObjects(content).filter(({ type }) => type === "tool_result");
  if (results.length > 0) {
    return results.flatMap((result) => {
      const call = calls.get(result.tool_use_id);
      const events = call ? callEvents(call, toOutcome(call, result, row)) : [];
      return events.map((event) => (event.kind === "shell" ? { ...event, cwdIsFinal: true } : event));
    });
  }
  const [id, text] = [asString(row.uuid), contentText(content)];
  if (text.startsWith("[Request interrupted")) return [{ id, kind: "turn_end", text: "", status: "interrupted" }];
  if (row.agentId)
    return row.parentUuid ? [] : [{ id: `start:${contentText(row.agentId)}`, kind: "subagent_start", text }];
  return notifiedEndings(text) ?? [{ id, kind: "prompt", text }];
}

function answerEvents(row: Fields, calls: Map<unknown, ToolCall>): ReportedEvent[] {
  const message = asFields(row.message);
  const said = message.stop_reason !== "end_turn" ? "message" : row.agentId ? "subagent_end" : "turn_end";
  const events = asObjects(message.content).flatMap((block, index): ReportedEvent[] => {
    const id = `${contentText(row.uuid)}:${index}`;
    if (asString(block.text)) return [{ id, kind: said, text: contentText(block.text) }];
    if (asString(block.thinking)) return [{ id, kind: "reasoning", text: contentText(block.thinking) }];
    if (block.type !== "tool_use") return [];
    const call = { id: asString(block.id), name: contentText(block.name), input: block.input };
    calls.set(call.id, call);
    return callEvents(call, null);
  });
  const usage = asFields(message.usage);
  if (!usage.output_tokens) return events;
  const inputs = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
  const inputTokens = inputs.reduce<number>((sum, tokens) => sum + (asNumber(tokens) ?? 0), 0);
  // Each block of an answer has a row, and each row repeats the answer's usage.
  const id = `usage:${contentText(message.id)}`;
  return [...events, { id, kind: "usage", inputTokens, outputTokens: asNumber(usage.output_tokens) }];
}

function toOutcome({ input }: ToolCall, result: Fields, row: Fields): ClaudeResult {
  const text = contentText(result.content);
  if (result.is_error) {
    // `toolDenialKind` will not do: it is also set for a command that was interrupted as it ran.
    const wasDenied = asFields(row.permissionDecision).decision === "reject";
    return { error: text, otherwise: wasDenied ? "not_run" : "unknown" };
  }
  if (row.toolUseResult) return { response: asFields(row.toolUseResult) };
  // A sub-agent's results lack the fields that tell a real success from a seeming one.
  const task = /(?:running in background with|moved to the background \()\s*ID: (\w+)/.exec(text)?.[1];
  if (task) return { response: { stdout: text, backgroundTaskId: task } };
  const mayHaveFailed = FORGIVEN.test(contentText(asFields(input).command));
  return { response: { stdout: text }, isDoubtful: mayHaveFailed };
}
