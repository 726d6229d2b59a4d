import colors from "picocolors";
import { OUTCOME_WORDS } from "@/lib/activity/breaches";
import type { GuardDecision } from "@/lib/activity/guard-decision";
import { oneLine } from "@/lib/base/words";

const PAINT = { green: colors.green, yellow: colors.yellow, red: colors.red, unknown: colors.red };

/** "red: push, denied" */
export function renderGuardDecision({ colour, rule, outcome }: GuardDecision): string {
  const word = OUTCOME_WORDS[outcome];
  return `${PAINT[colour](colour)}: ${oneLine(rule)}${word ? `, ${colors.bold(word)}` : ""}`;
}
