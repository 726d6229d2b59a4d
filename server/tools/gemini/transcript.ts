import path from "node:path";
import type { Fields } from "@/lib/base/fields";
import type { ReportedEvent } from "@/server/tools/shared/adapter";
import { callEvents, typedText } from "./hook";
import { asFields, asObjects, asNumber, asString, contentText } from "@/server/tools/shared/payload";
import type { TranscriptFormat } from "@/server/tools/shared/transcript-format";

/** A message is written again each time it changes. Rewinding a chat undoes nothing, so those rows are passed over. */
export const transcript: TranscriptFormat = {
  tool: "gemini",
  idsDifferFromHooks: true,
  recognises: (row) => typeof row.sessionId === "string" && typeof row.projectHash === "string",
  open(file) {
    let origin: { agent?: string; subagent?: string } = {};
    return (row) => {
      const session = asString(row.sessionId);
      const parent = path.basename(path.dirname(file));
      if (session) origin = row.kind === "subagent" ? { agent: parent, subagent: session } : { agent: session };
      return toEvents(row, origin.subagent).map((event) => ({ ...origin, at: asString(row.timestamp), ...event }));
    };
  },
};

function toEvents(row: Fields, subagent: string | undefined): ReportedEvent[] {
  const [id, text] = [contentText(row.id), contentText(row.content)];
  if (row.type === "user" && typedText(text) && !text.startsWith("<session_context>"))
    return [{ id, kind: subagent ? "subagent_start" : "prompt", text: typedText(text) }];
  if (row.type !== "gemini") return [];
  const events = asObjects(row.thoughts).map(({ subject, description }, index): ReportedEvent => {
    const thought = [subject, description].flatMap((part) => asString(part) ?? []).join(": ");
    return { id: `${id}:${index}`, kind: "reasoning", text: thought };
  });
  if (text) events.push({ id, kind: "message", text });
  const { input, output } = asFields(row.tokens);
  if (row.tokens)
    events.push({ id: `usage:${id}`, kind: "usage", inputTokens: asNumber(input), outputTokens: asNumber(output) });
  return [...events, ...asObjects(row.toolCalls).flatMap(eventsOfCall)];
}

function eventsOfCall({ id, name, args, status, result, resultDisplay }: Fields): ReportedEvent[] {
  const { output, error } = asFields(asFields(asObjects(result)[0]?.functionResponse).response);
  const hasEnded = result || status === "error" || status === "cancelled";
  const outcome = { text: contentText(error ?? output), display: resultDisplay, isError: status !== "success" };
  return callEvents(contentText(name), asFields(args), hasEnded ? outcome : null).map((event) => ({
    ...event,
    id: asString(id),
  }));
}
