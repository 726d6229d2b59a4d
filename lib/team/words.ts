import { formatDuration } from "@/lib/base/duration";
import type { Turn } from "@/lib/ledger/turns";
import type { Limits } from "@/lib/settings/team";

type End = NonNullable<Turn["end"]>;

export const JOB_WORDS: Record<Turn["job"], string> = {
  work: "work on",
  answer: "answer the block on",
  verify: "verify in",
  judge: "judge",
};

export const TURN_OUTCOME_WORDS: Record<End["outcome"], string> = {
  progress: "ended",
  no_progress: "made no progress",
  crashed: "crashed",
  timed_out: "timed out",
  stopped: "was stopped",
  lost: "has no recorded end",
};

/** "crashed: exit 3" */
export function turnEnding({ outcome, detail }: Pick<End, "outcome" | "detail">): string {
  return detail ? `${TURN_OUTCOME_WORDS[outcome]}: ${detail}` : TURN_OUTCOME_WORDS[outcome];
}

/** "turn 3 of 10, try 2 of 4" */
export function turnCount({ number, attempt }: Pick<Turn, "number" | "attempt">, { turns, retries }: Limits): string {
  return `turn ${number} of ${turns}${attempt > 1 ? `, try ${attempt} of ${retries + 1}` : ""}`;
}

export function limitsLine({ turns, retries, timeout }: Limits): string {
  return `Limits: turns per task ${turns} · retries ${retries} · time per turn ${formatDuration(timeout * 1000)}`;
}
