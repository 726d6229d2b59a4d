import type { StyledText } from "./ansi";

export interface FoundText extends StyledText {
  /** Which match it is a part of, from 0. */
  match?: number;
}

const MAX_MATCHES = 1000;

/** Cuts styled text at the edges of each match, whatever its letter case. A match may cross a change of colour. */
export function searchOutput(spans: readonly StyledText[], query: string): { pieces: FoundText[]; total: number } {
  if (!query) return { pieces: [...spans], total: 0 };
  const whole = spans.map(({ text }) => text).join("");
  const pattern = new RegExp(query.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "gi");
  const starts = Array.from(whole.matchAll(pattern), ({ index }) => index).slice(0, MAX_MATCHES);
  const edges = starts.flatMap((start) => [start, start + query.length]);

  const pieces: FoundText[] = [];
  let [at, passed] = [0, 0];
  for (const { text, className } of spans) {
    const end = at + text.length;
    while (at < end) {
      while ((edges[passed] ?? Infinity) <= at) passed++;
      const until = Math.min(end, edges[passed] ?? Infinity);
      pieces.push({ text: whole.slice(at, until), className, ...(passed % 2 === 1 && { match: (passed - 1) / 2 }) });
      at = until;
    }
  }
  return { pieces, total: starts.length };
}
