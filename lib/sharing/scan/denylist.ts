import { parseExpression } from "@/lib/settings/handoffs";
import { type ScanMatch, findingAt } from "./finding";

/** The rest would add nothing: one finding is enough to stop a text. */
export const MAX_FINDINGS = 100;

export function deniedIn(text: string, denylist: readonly string[]): ScanMatch[] {
  return denylist.flatMap((pattern, position) => {
    const expression = parseExpression(pattern);
    const matches = expression ? [...text.matchAll(expression)].filter(([matched]) => matched !== "") : [];
    return matches.slice(0, MAX_FINDINGS).map(({ index }) => findingAt(text, index, `denylist entry ${position + 1}`));
  });
}
