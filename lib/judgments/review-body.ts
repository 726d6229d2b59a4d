import { oneLine } from "@/lib/base/words";
import type { TaskEnvelope } from "@/lib/fcop/envelope";
import type { JudgmentRecord } from "@/lib/fcop/judgment-record";
import { reasonWithComments } from "@/lib/fcop/line-comment";
import { PAST_TENSE } from "./judgment";

/** What an agent or a person reads on opening the REVIEW: the decision, and what was missing. */
export function reviewBody(task: TaskEnvelope, record: JudgmentRecord): string {
  const { action, override, rows } = record;
  return [
    `# ${PAST_TENSE[action]}${override ? " by override" : ""}: ${task.id}`,
    reasonWithComments(record),
    rows.map(({ fact, state, found }) => `- **${fact}**, ${state}: ${oneLine(found)}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
