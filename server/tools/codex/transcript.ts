import type { Fields } from "@/lib/base/fields";
import type { ReportedEvent } from "@/server/tools/shared/adapter";
import { editId, commandEnding } from "./hook";
import { countLines } from "@/server/tools/shared/patch";
import { asFields, asNumber, asString, contentText, asTime, toolEvent } from "@/server/tools/shared/payload";
import type { TranscriptFormat } from "@/server/tools/shared/transcript-format";

export const transcript: TranscriptFormat = {
  tool: "codex",
  recognises: (row) => row.type === "session_meta",
  open() {
    let origin: { agent?: string; subagent?: string; cwd?: string } = {};
    let answer: ReportedEvent | undefined;

    const toEvents = (row: Fields, payload: Fields): ReportedEvent[] => {
      if (row.type === "session_meta" && !origin.agent) {
        const [thread, root] = [asString(payload.id), asString(payload.session_id ?? payload.parent_thread_id)];
        const subagent = root && root !== thread ? thread : undefined;
        origin = { agent: root ?? thread, subagent, cwd: asString(payload.cwd) };
        return subagent
          ? [{ id: `start:${subagent}`, kind: "subagent_start", text: contentText(payload.agent_path) }]
          : [];
      }
      if (row.type === "token_usage_record") {
        const { input_tokens: input, output_tokens: output } = asFields(payload.usage);
        const id = `usage:${contentText(payload.response_id)}`;
        return [{ id, kind: "usage", inputTokens: asNumber(input), outputTokens: asNumber(output) }];
      }
      if (row.type !== "event_msg") return [];
      if (payload.type === "item_completed") {
        const events = itemEvents(asFields(payload.item));
        answer = events.find(({ kind }) => kind === "message");
        return events.map((event) => ({ ...event, at: asTime(payload.started_at_ms) }));
      }
      if (payload.type !== "task_complete" && payload.type !== "turn_aborted") return [];
      // The last message turns out to have been the turn's end.
      const text = contentText(payload.last_agent_message);
      const id = (text && answer?.id) || `end:${contentText(payload.turn_id)}`;
      const status = payload.error ? "error" : asString(payload.reason);
      return [{ id, kind: origin.subagent ? "subagent_end" : "turn_end", text, status }];
    };

    return (row) =>
      toEvents(row, asFields(row.payload)).map((event) => ({
        ...origin,
        ...event,
        at: event.at ?? asString(row.timestamp),
      }));
  },
};

function itemEvents(item: Fields): ReportedEvent[] {
  const id = contentText(item.id);
  switch (item.type) {
    case "UserMessage":
      return [{ id, kind: "prompt", text: contentText(item.content) }];
    case "AgentMessage":
      return [{ id, kind: "message", text: contentText(item.content) }];
    case "Reasoning": {
      const text = [item.summary_text].flat().map(contentText).join("\n");
      return text ? [{ id, kind: "reasoning", text }] : [];
    }
    case "CommandExecution": {
      const words = [item.command].flat().map(contentText);
      const isWrapped = /^(-l?c|-Command)$/.test(words.at(-2) ?? "");
      const command = (isWrapped ? words.slice(-1) : words).join(" ");
      return [{ id, kind: "shell", command, output: contentText(item.aggregated_output), ...commandEnding(item) }];
    }
    case "FileChange":
      return Object.entries(item.status === "completed" ? asFields(item.changes) : {}).flatMap(([file, change]) => {
        const { unified_diff: diff, move_path: moved } = asFields(change);
        const lines = diff ? countLines(contentText(diff)) : {};
        const paths = [file, asString(moved) ?? []].flat();
        return paths.map((path): ReportedEvent => ({ id: editId(id, path, "/"), kind: "edit", path, ...lines }));
      });
    case "McpToolCall":
      return [{ id, ...toolEvent(`mcp__${contentText(item.server)}__${contentText(item.tool)}`, item.arguments) }];
    default:
      return [];
  }
}
