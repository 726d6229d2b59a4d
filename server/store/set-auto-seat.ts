import { isCollection, isScalar, parseDocument } from "yaml";
import { lineBreakOf, withBlock } from "@/lib/text/blocks";

/** Settings with `auto_seat` set, and every other byte kept unless the whole file is one `{…}`. */
export function withAutoSeat(text: string, role: string): string {
  const document = parseDocument(text);
  const known = document.get("auto_seat", true);
  if (isScalar(known) && known.range) return text.slice(0, known.range[0]) + role + text.slice(known.range[1]);
  if (!(isCollection(document.contents) && document.contents.flow))
    return withBlock(text, `# Each new agent gets a slot of this role.\nauto_seat: ${role}`);
  document.set("auto_seat", role);
  return document.toString().replaceAll("\n", lineBreakOf(text));
}
