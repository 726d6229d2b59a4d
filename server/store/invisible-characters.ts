import { type Document, isPair, isScalar, visit } from "yaml";

/** Looks like a space or like nothing. A joiner or a variation selector inside an emoji is neither. */
const INVISIBLE = /(?! )[\p{Zs}\p{Zl}\p{Zp}]|(?!\u200D\p{Extended_Pictographic})\p{Cf}/u;
const NAMES: Record<string, string> = {
  "00A0": "a no-break space",
  "00AD": "a soft hyphen",
  "200B": "a zero-width space",
  "202F": "a narrow no-break space",
  "3000": "a full-width space",
};

/** The first invisible character in a command, or after its key, where it keeps YAML from seeing the key. */
export function findInvisible(source: string, document: Document): { offset: number; fault: string } | null {
  const spans = [...source.matchAll(/^[^#\n]*?\b(?:run|setup):\S?/gm)].map(({ 0: text, index }) => ({
    text: text.slice(-1),
    index: index + text.length - 1,
  }));
  visit(document, {
    Pair(_, { key, value }, ancestors) {
      // A check may be just its command.
      const owner = ancestors.at(-2);
      const isCommand = ["run", "setup"].includes(String(key)) || (isPair(owner) && String(owner.key) === "checks");
      if (!isCommand || !isScalar(value) || !value.range) return;
      const [index, end] = value.range;
      spans.push({ text: source.slice(index, end), index });
    },
  });
  for (const { text, index } of spans) {
    const match = INVISIBLE.exec(text);
    if (!match) continue;
    const code = (match[0].codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    const fault = `a command holds ${NAMES[code] ?? "an invisible character"} (U+${code}). Delete it, or type a plain space.`;
    return { offset: index + match.index, fault };
  }
  return null;
}
