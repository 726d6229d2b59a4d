import colors from "picocolors";
import stringWidth from "fast-string-width";
import { oneLine } from "@/lib/base/words";
import { brokenToFit, cut, terminalWidth } from "./width";

const GAP = "  ";
/** With less room than this, the last column goes under its row. */
const NARROWEST = 16;

interface Fit {
  /** What becomes of a last column that is too long. A table with no head holds lines to paste, and keeps them. */
  overflow?: "cut" | "wrap" | "keep";
  width?: number;
}

/** Aligns columns by their width on screen, which for colour codes and Chinese is not their length. */
export function table(
  rows: string[][],
  head?: string[],
  { overflow = head ? "cut" : "keep", width = terminalWidth() }: Fit = {},
): string {
  const lines = [...(head ? [head.map((title) => colors.dim(title))] : []), ...rows].map((cells) =>
    cells.map((cell) => cell.replace(/[\n\t]+/g, " ")),
  );
  // Measuring is slow beyond ASCII, and the cells of a column repeat.
  const measured = new Map<string, number>();
  for (const cells of lines)
    for (const cell of cells.slice(0, -1))
      if (!measured.has(cell)) measured.set(cell, /^[ -~]*$/.test(cell) ? cell.length : stringWidth(cell));
  const cellWidth = (cell: string): number => measured.get(cell) ?? stringWidth(cell);
  const widths: number[] = [];
  for (const cells of lines) {
    for (const [column, cell] of cells.slice(0, -1).entries())
      widths[column] = Math.max(widths[column] ?? 0, cellWidth(cell));
  }
  const padded = (cell: string, column: number): string =>
    cell + " ".repeat((widths[column] ?? 0) - cellWidth(cell)) + GAP;
  const formatRow = (cells: string[]): string => {
    const start = cells.slice(0, -1).map(padded).join("");
    const last = cells.at(-1) ?? "";
    if (overflow === "keep" || last === "" || width === Infinity) return start + last;
    const room = widths.slice(0, cells.length - 1).reduce((left, used) => left - used - GAP.length, width);
    if (stringWidth(last) <= room) return start + last;
    const fitted = (indent: number): string =>
      overflow === "cut"
        ? cut(last, width - indent)
        : brokenToFit(last, width - indent).join(`\n${" ".repeat(indent)}`);
    return room < NARROWEST ? `${start.trimEnd()}\n${GAP}${fitted(GAP.length)}` : start + fitted(width - room);
  };
  return lines.map((cells) => formatRow(cells).trimEnd()).join("\n");
}

/** A sentence, broken to fit the terminal. */
export function wrapped(text: string, indent = 0): string {
  return brokenToFit(oneLine(text), terminalWidth() - indent)
    .map((line) => " ".repeat(indent) + line)
    .join("\n");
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
