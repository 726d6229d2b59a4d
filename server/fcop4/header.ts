import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import { Refusal } from "@/lib/base/refusal";
import { normalBody, normalText } from "@/lib/fcop4/canonical";
import { toYaml, withListItem } from "@/server/fcop/edit-front-matter";
import { splitFrontMatter } from "@/server/fcop/front-matter";

/** PyYAML's choice, with which an event comes out as the reference writes it. */
const STYLE = { singleQuote: true };

/**
 * The reference ends a header at any line that ends in `---`. Quotes prevent that until it moves the task:
 * it then drops them, and may fold a long value at any space.
 */
const ENDS_HEADER = /---$|^.{50,}--- /m;

const NEVER_EMPTY = ["sender", "recipient", "subject", "result", "severity", "decision"];

/** A version 4 envelope. Keys whose value is undefined are left out. */
export function envelopeText(fields: object, body: string): string {
  const header: Record<string, unknown> = Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, typeof value === "string" ? normalText(value) : value]),
  );
  for (const [key, value] of Object.entries(header)) {
    if (NEVER_EMPTY.includes(key) && typeof value === "string" && !value.trim()) {
      throw new Refusal("usage", `FCoP 4 needs a ${key}. Give one.`, "INVALID_ENVELOPE");
    }
    if (header.type === "TASK" && endsHeader(value)) {
      const message = `FCoP's own tools would take the "---" in the task's ${key} for the end of its header. Reword it.`;
      throw new Refusal("usage", message, "INVALID_ENVELOPE");
    }
  }
  return `---\n${toYaml(header, STYLE)}---\n\n${normalBody(body)}`;
}

function endsHeader(value: unknown): boolean {
  if (typeof value === "string") return ENDS_HEADER.test(value);
  return typeof value === "object" && value !== null && Object.values(value).some(endsHeader);
}

/** The task with one more event and every other byte kept, or null if its header cannot take one. */
export function withEvent(task: string, event: object): string | null {
  const { fields, fault } = splitFrontMatter(task);
  if (fault || !Array.isArray(fields.transitions) || !task.startsWith("---\n") || task.includes("\r")) return null;
  const edited = /^---\n\s*\{/.test(task)
    ? withEventInFlow(task, event)
    : withListItem(Buffer.from(task), "transitions", event, STYLE).toString();
  const expected = { ...fields, transitions: [...fields.transitions, event] };
  return isDeepStrictEqual(splitFrontMatter(edited).fields, expected) ? edited : null;
}

/** A header that is one JSON object has no line to add to, and is written anew. */
function withEventInFlow(task: string, event: object): string {
  const end = task.indexOf("\n---") + 1;
  const header: { transitions: object[] } = parse(task.slice(0, end));
  return `---\n${toYaml({ ...header, transitions: [...header.transitions, event] }, STYLE)}${task.slice(end)}`;
}
