import { listed } from "@/lib/base/words";

/** Where the scan found something, counted from 1. It never holds the text, nor the pattern, which may be the secret. */
export interface ScanMatch {
  line: number;
  column: number;
  rule: string;
}

export function findingAt(text: string, index: number, rule: string): ScanMatch {
  const lines = text.slice(0, index).split("\n");
  return { line: lines.length, column: (lines.at(-1) ?? "").length + 1, rule };
}

/** "line 3, column 9 (denylist entry 2)" */
export function describeMatches(findings: readonly ScanMatch[]): string {
  return listed(findings.map(({ line, column, rule }) => `line ${line}, column ${column} (${rule})`));
}
