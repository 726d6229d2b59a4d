import type { Fields } from "@/lib/fcop/fields";
import type { ReportedEvent } from "@/server/agents/adapter";
import { editId, endingOf } from "@/server/agents/tools/codex";
import { countLines } from "@/server/agents/tools/patch";
import { fieldsOf, numberOf, stringOf, textOf, timeOf, toolEvent } from "@/server/agents/tools/payload";
import type { Format } from "./format";

export const codexRollout: Format = {
  tool: "codex",
  recognises: (row) => row.type === "session_meta",
  open() {
    let origin: { agent?: string; subagent?: string; cwd?: string } = {};
    let answer: ReportedEvent | undefined;

    const eventsOf = (row: Fields, payload: Fields): ReportedEvent[] => {
      if (row.type === "session_meta" && !origin.agent) {
        const [thread, root] = [stringOf(payload.id), stringOf(payload.session_id ?? payload.parent_thread_id)];
        const subagent = root && root !== thread ? thread : undefined;
        origin = { agent: root ?? thread, subagent, cwd: stringOf(payload.cwd) };
        return subagent ? [{ id: `start:${subagent}`, kind: "subagent_start", text: textOf(payload.agent_path) }] : [];
      }
      if (row.type === "token_usage_record") {
        const { input_tokens: input, output_tokens: output } = fieldsOf(payload.usage);
        const id = `usage:${textOf(payload.response_id)}`;
        return [{ id, kind: "usage", inputTokens: numberOf(input), outputTokens: numberOf(output) }];
      }
      if (row.type !== "event_msg") return [];
      if (payload.type === "item_completed") {
        const events = itemEvents(fieldsOf(payload.item));
        answer = events.find(({ kind }) => kind === "message");
        return events.map((event) => ({ ...event, at: timeOf(payload.started_at_ms) }));
      }
      if (payload.type !== "task_complete" && payload.type !== "turn_aborted") return [];
      // The last message turns out to have been the turn's end.
      const text = textOf(payload.last_agent_message);
      const id = (text && answer?.id) || `end:${textOf(payload.turn_id)}`;
      const status = payload.error ? "error" : stringOf(payload.reason);
      return [{ id, kind: origin.subagent ? "subagent_end" : "turn_end", text, status }];
    };

    return (row) =>
      eventsOf(row, fieldsOf(row.payload)).map((event) => ({
        ...origin,
        ...event,
        at: event.at ?? stringOf(row.timestamp),
      }));
  },
};

function itemEvents(item: Fields): ReportedEvent[] {
  const id = textOf(item.id);
  switch (item.type) {
    case "UserMessage":
      return [{ id, kind: "prompt", text: textOf(item.content) }];
    case "AgentMessage":
      return [{ id, kind: "message", text: textOf(item.content) }];
    case "Reasoning": {
      const text = [item.summary_text].flat().map(textOf).join("\n");
      return text ? [{ id, kind: "reasoning", text }] : [];
    }
    case "CommandExecution": {
      const words = [item.command].flat().map(textOf);
      const isWrapped = /^(-l?c|-Command)$/.test(words.at(-2) ?? "");
      const command = (isWrapped ? words.slice(-1) : words).join(" ");
      return [{ id, kind: "shell", command, output: textOf(item.aggregated_output), ...endingOf(item) }];
    }
    case "FileChange":
      return Object.entries(item.status === "completed" ? fieldsOf(item.changes) : {}).flatMap(([file, change]) => {
        const { unified_diff: diff, move_path: moved } = fieldsOf(change);
        const lines = diff ? countLines(textOf(diff)) : {};
        const paths = [file, stringOf(moved) ?? []].flat();
        return paths.map((path): ReportedEvent => ({ id: editId(id, path, "/"), kind: "edit", path, ...lines }));
      });
    case "McpToolCall":
      return [{ id, ...toolEvent(`mcp__${textOf(item.server)}__${textOf(item.tool)}`, item.arguments) }];
    default:
      return [];
  }
}
