import stringWidth from "fast-string-width";
import { lazy } from "@/lib/base/lazy";

// oxlint-disable-next-line no-control-regex -- colour codes are what it finds
const COLOUR = /(\u001b\[[\d;]*m)/;
const segmenter = lazy(() => new Intl.Segmenter());

/** A pipe has no edge: its reader gets every character. */
export function terminalWidth(): number {
  return (process.stdout.isTTY && process.stdout.columns) || Infinity;
}

/** Cuts between whole characters, and keeps the colour codes, so that each colour still ends. */
export function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let used = 0;
  const kept = splitCharacters(text).map((piece) => {
    if (COLOUR.test(piece)) return piece;
    if (used >= width) return "";
    used += stringWidth(piece);
    return used < width ? piece : "…";
  });
  return kept.join("");
}

/** Breaks at spaces and between wide characters. A path or hash stays whole, so that it can be copied. */
export function brokenToFit(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(/(?= )|(?<=[\p{Script=Han}，。])/u)) {
    if (line && stringWidth(line + word) > width) {
      lines.push(line);
      line = word.trimStart();
    } else line += word;
  }
  return [...lines, line];
}

function splitCharacters(text: string): string[] {
  return text
    .split(COLOUR)
    .flatMap((part) => (COLOUR.test(part) ? [part] : [...segmenter().segment(part)].map(({ segment }) => segment)));
}
