import { type Document, isCollection, isScalar, isSeq, parseDocument, stringify } from "yaml";
import { detectLineBreak, withBlock } from "@/lib/base/blocks";

/** Settings with one key set to a plain word, and every other byte kept unless the whole file is one `{…}`. */
export function withSetting(text: string, key: string, word: string, note: string): string {
  const document = parseDocument(text);
  const known = document.get(key, true);
  if (isScalar(known) && known.range) {
    const [before, after] = [text.slice(0, known.range[0]), text.slice(known.range[1])];
    // A key that was left empty has no room for its value.
    return `${before.replace(/:$/, ": ")}${word}${after.replace(/^#/, " #")}`;
  }
  if (!isFlowStyle(document)) return withBlock(text, `# ${note}\n${key}: ${word}`);
  document.set(key, word);
  return document.toString().replaceAll("\n", detectLineBreak(text));
}

/** Settings with rules added last under `autonomy`. Comments stay, and every other byte too unless the list is a `[…]`. */
export function withAutonomyRules(text: string, rules: readonly object[]): string {
  const document = parseDocument(text);
  const known = document.get("autonomy", true);
  const end = detectLineBreak(text);
  const items = (indent: number): string =>
    stringify(rules, { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true })
      .trimEnd()
      .replace(/^/gm, " ".repeat(indent));
  const below = (offset: number, indent: number): string => {
    const lineEnd = text.indexOf("\n", offset);
    const head = lineEnd < 0 ? text : text.slice(0, lineEnd).replace(/\r$/, "");
    return head + `\n${items(indent)}`.replaceAll("\n", end) + text.slice(head.length);
  };

  if (!document.has("autonomy") && !isFlowStyle(document))
    return withBlock(text, `# Colours for commands, tools and paths. The first match wins.\nautonomy:\n${items(2)}`);
  if (isSeq(known) && !known.flow && known.range) {
    const [start, last] = known.range;
    return below(last - 1, start - text.lastIndexOf("\n", start) - 1);
  }
  if (isScalar(known) && known.source === "" && known.range) return below(known.range[0], 2);
  if (isSeq(known)) for (const rule of rules) known.add(document.createNode(rule));
  else document.set("autonomy", rules);
  return document.toString({ lineWidth: 0 }).replaceAll("\n", end);
}

function isFlowStyle({ contents }: Document): boolean {
  return isCollection(contents) && Boolean(contents.flow);
}
