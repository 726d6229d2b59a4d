import { type Finding, findingAt } from "./finding";

/** The rest would add nothing: one finding is enough to stop a text. */
export const MOST_FINDINGS = 100;

/** A regular expression, bare or between slashes. Case never matters. Null if it is not one. */
export function expressionOf(pattern: string): RegExp | null {
  const source = (/^\/(.+)\/[gimu]*$/.exec(pattern)?.[1] ?? pattern).replace(/^\(\?i\)/, "");
  try {
    return new RegExp(source, source.includes("\\p{") ? "gimu" : "gim");
  } catch {
    return null;
  }
}

export function deniedIn(text: string, denylist: readonly string[]): Finding[] {
  return denylist.flatMap((pattern, position) => {
    const expression = expressionOf(pattern);
    const matches = expression ? [...text.matchAll(expression)].filter(([matched]) => matched !== "") : [];
    return matches.slice(0, MOST_FINDINGS).map(({ index }) => findingAt(text, index, `denylist entry ${position + 1}`));
  });
}
