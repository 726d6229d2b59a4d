import colors from "picocolors";
import { OUTCOME_WORDS } from "@/lib/activity/verdicts";
import type { Verdict } from "@/lib/policy/verdict";
import { oneLine } from "@/lib/text/words";

const PAINT = { green: colors.green, yellow: colors.yellow, red: colors.red, unknown: colors.red };

/** "red: push, denied" */
export function renderVerdict({ colour, rule, outcome }: Verdict): string {
  const word = OUTCOME_WORDS[outcome];
  return `${PAINT[colour](colour)}: ${oneLine(rule)}${word ? `, ${colors.bold(word)}` : ""}`;
}
