import type { Fields } from "@/lib/fcop/fields";
import type { ReportedEvent } from "@/server/agents/adapter";
import { type Call, callEvents, notifiedEndings, type Outcome } from "@/server/agents/tools/claude";
import { fieldsOf, listOf, numberOf, stringOf, textOf } from "@/server/agents/tools/payload";
import type { Format } from "./format";

/** Programs whose exit 1 Claude Code reports as a success. */
const FORGIVEN = /(^|[;&|(\n])\s*(git\s+)?([ef]?grep|rg|diff|find|test|\[)\s/;

export const claudeTranscript: Format = {
  tool: "claude",
  recognises: (row) => typeof row.sessionId === "string" && typeof row.type === "string",
  open() {
    const calls = new Map<unknown, Call>();
    return (row) => {
      const origin = {
        agent: stringOf(row.sessionId),
        subagent: stringOf(row.agentId),
        at: stringOf(row.timestamp),
        cwd: stringOf(row.cwd),
      };
      return eventsOf(row, calls).map((event) => ({ ...origin, ...event }));
    };
  },
};

function eventsOf(row: Fields, calls: Map<unknown, Call>): ReportedEvent[] {
  if (row.type === "queue-operation") return notifiedEndings(textOf(row.content)) ?? [];
  if (row.type === "assistant") return answerEvents(row, calls);
  if (row.type !== "user" || row.isMeta || row.isCompactSummary) return [];
  const { content } = fieldsOf(row.message);
  const results = listOf(content).filter(({ type }) => type === "tool_result");
  if (results.length > 0) {
    return results.flatMap((result) => {
      const call = calls.get(result.tool_use_id);
      const events = call ? callEvents(call, outcomeOf(call, result, row)) : [];
      return events.map((event) => (event.kind === "shell" ? { ...event, cwdIsFinal: true } : event));
    });
  }
  const [id, text] = [stringOf(row.uuid), textOf(content)];
  if (text.startsWith("[Request interrupted")) return [{ id, kind: "turn_end", text: "", status: "interrupted" }];
  if (row.agentId) return row.parentUuid ? [] : [{ id: `start:${textOf(row.agentId)}`, kind: "subagent_start", text }];
  return notifiedEndings(text) ?? [{ id, kind: "prompt", text }];
}

function answerEvents(row: Fields, calls: Map<unknown, Call>): ReportedEvent[] {
  const message = fieldsOf(row.message);
  const said = message.stop_reason !== "end_turn" ? "message" : row.agentId ? "subagent_end" : "turn_end";
  const events = listOf(message.content).flatMap((block, index): ReportedEvent[] => {
    const id = `${textOf(row.uuid)}:${index}`;
    if (stringOf(block.text)) return [{ id, kind: said, text: textOf(block.text) }];
    if (stringOf(block.thinking)) return [{ id, kind: "reasoning", text: textOf(block.thinking) }];
    if (block.type !== "tool_use") return [];
    const call = { id: stringOf(block.id), name: textOf(block.name), input: block.input };
    calls.set(call.id, call);
    return callEvents(call, null);
  });
  const usage = fieldsOf(message.usage);
  if (!usage.output_tokens) return events;
  const inputs = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
  const inputTokens = inputs.reduce<number>((sum, tokens) => sum + (numberOf(tokens) ?? 0), 0);
  // Each block of an answer has a row, and each row repeats the answer's usage.
  const id = `usage:${textOf(message.id)}`;
  return [...events, { id, kind: "usage", inputTokens, outputTokens: numberOf(usage.output_tokens) }];
}

function outcomeOf({ input }: Call, result: Fields, row: Fields): Outcome {
  const text = textOf(result.content);
  if (result.is_error) {
    // `toolDenialKind` will not do: it is also set for a command that was interrupted as it ran.
    const wasDenied = fieldsOf(row.permissionDecision).decision === "reject";
    return { error: text, otherwise: wasDenied ? "not_run" : "unknown" };
  }
  if (row.toolUseResult) return { response: fieldsOf(row.toolUseResult) };
  // A sub-agent's results lack the fields that tell a real success from a seeming one.
  const task = /(?:running in background with|moved to the background \()\s*ID: (\w+)/.exec(text)?.[1];
  if (task) return { response: { stdout: text, backgroundTaskId: task } };
  const mayHaveFailed = FORGIVEN.test(textOf(fieldsOf(input).command));
  return { response: { stdout: text }, isDoubtful: mayHaveFailed };
}
