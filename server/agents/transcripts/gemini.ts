import path from "node:path";
import type { Fields } from "@/lib/fcop/fields";
import type { ReportedEvent } from "@/server/agents/adapter";
import { callEvents } from "@/server/agents/tools/gemini";
import { fieldsOf, listOf, numberOf, stringOf, textOf } from "@/server/agents/tools/payload";
import type { Format } from "./format";

/** A message is written again each time it changes. Rewinding a chat undoes nothing, so those rows are passed over. */
export const geminiChat: Format = {
  tool: "gemini",
  recognises: (row) => typeof row.sessionId === "string" && typeof row.projectHash === "string",
  open(file) {
    let origin: { agent?: string; subagent?: string } = {};
    return (row) => {
      const session = stringOf(row.sessionId);
      const parent = path.basename(path.dirname(file));
      if (session) origin = row.kind === "subagent" ? { agent: parent, subagent: session } : { agent: session };
      return eventsOf(row, origin.subagent).map((event) => ({ ...origin, at: stringOf(row.timestamp), ...event }));
    };
  },
};

function eventsOf(row: Fields, subagent: string | undefined): ReportedEvent[] {
  const [id, text] = [textOf(row.id), textOf(row.content)];
  if (row.type === "user" && text && !text.startsWith("<session_context>"))
    return [{ id, kind: subagent ? "subagent_start" : "prompt", text }];
  if (row.type !== "gemini") return [];
  const events = listOf(row.thoughts).map(({ subject, description }, index): ReportedEvent => {
    const thought = [subject, description].flatMap((part) => stringOf(part) ?? []).join(": ");
    return { id: `${id}:${index}`, kind: "reasoning", text: thought };
  });
  if (text) events.push({ id, kind: "message", text });
  const { input, output } = fieldsOf(row.tokens);
  if (row.tokens)
    events.push({ id: `usage:${id}`, kind: "usage", inputTokens: numberOf(input), outputTokens: numberOf(output) });
  return [...events, ...listOf(row.toolCalls).flatMap(eventsOfCall)];
}

function eventsOfCall({ id, name, args, status, result, resultDisplay }: Fields): ReportedEvent[] {
  const { output, error } = fieldsOf(fieldsOf(listOf(result)[0]?.functionResponse).response);
  const hasEnded = result || status === "error" || status === "cancelled";
  const outcome = { text: textOf(error ?? output), display: resultDisplay, isError: status !== "success" };
  return callEvents(textOf(name), fieldsOf(args), hasEnded ? outcome : null).map((event) => ({
    ...event,
    id: stringOf(id),
  }));
}
