import colors from "picocolors";
import stringWidth from "string-width";
import { oneLine } from "@/lib/text/words";

/** Aligns columns by their width on screen, which for colour codes and Chinese is not their length. */
export function table(rows: string[][], head?: string[]): string {
  const lines = [...(head ? [head.map((title) => colors.dim(title))] : []), ...rows];
  const widths: number[] = [];
  for (const cells of lines) {
    for (const [column, cell] of cells.slice(0, -1).entries())
      widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const padded = (cell: string, column: number): string =>
    column < widths.length ? cell + " ".repeat(Math.max(0, (widths[column] ?? 0) - stringWidth(cell))) : cell;
  return lines.map((cells) => cells.map(padded).join("  ").trimEnd()).join("\n");
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function indented(text: string): string {
  return text.trim().replace(/^(?=.)/gm, "  ");
}

export function quoted(text: string): string {
  return `“${oneLine(text)}”`;
}

/** Local time, as "2026-08-05 13:08:10". */
export function localTime(at: string): string {
  return new Date(at).toLocaleString("sv-SE");
}
