import { isCollection, isScalar, isSeq, parseDocument, stringify } from "yaml";
import { lineBreakOf, withBlock } from "@/lib/text/blocks";

/** Settings with rules added last under `autonomy`. Comments stay, and every other byte too unless the list is a `[…]`. */
export function withAutonomyRules(text: string, rules: readonly object[]): string {
  const document = parseDocument(text);
  const known = document.get("autonomy", true);
  const end = lineBreakOf(text);
  const items = (indent: number): string =>
    stringify(rules, { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true })
      .trimEnd()
      .replace(/^/gm, " ".repeat(indent));
  const below = (offset: number, indent: number): string => {
    const lineEnd = text.indexOf("\n", offset);
    const head = lineEnd < 0 ? text : text.slice(0, lineEnd).replace(/\r$/, "");
    return head + `\n${items(indent)}`.replaceAll("\n", end) + text.slice(head.length);
  };

  if (!document.has("autonomy") && !(isCollection(document.contents) && document.contents.flow))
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
