import { isCollection, isScalar, parseDocument } from "yaml";
import { lineBreakOf, withBlock } from "@/lib/text/blocks";

export function withAutoSeat(text: string, role: string): string {
  return withSetting(text, "auto_seat", role, "Each new agent gets a slot of this role.");
}

/** Settings with one key set to a plain word, and every other byte kept unless the whole file is one `{…}`. */
export function withSetting(text: string, key: string, word: string, note: string): string {
  const document = parseDocument(text);
  const known = document.get(key, true);
  if (isScalar(known) && known.range) {
    const [before, after] = [text.slice(0, known.range[0]), text.slice(known.range[1])];
    // A key that was left empty has no room for its value.
    return `${before.replace(/:$/, ": ")}${word}${after.replace(/^#/, " #")}`;
  }
  if (!(isCollection(document.contents) && document.contents.flow))
    return withBlock(text, `# ${note}\n${key}: ${word}`);
  document.set(key, word);
  return document.toString().replaceAll("\n", lineBreakOf(text));
}
