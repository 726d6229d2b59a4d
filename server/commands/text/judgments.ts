import colors from "picocolors";
import { clipped, oneLine } from "@/lib/base/words";
import { metCount } from "@/lib/evidence/evidence";
import { abbreviated } from "@/lib/fcop/names";
import { type Judgment, PAST_TENSE } from "@/lib/judgments/judgment";
import { localTime, table } from "./layout";

export function renderJudgments(judgments: Judgment[]): string {
  if (judgments.length === 0) return "No judgments yet.";
  return table(
    judgments.map((judgment) => [
      localTime(judgment.at),
      abbreviated(judgment.task?.id ?? "-"),
      judgment.judge === "agent" ? `${judgment.by} (${judgment.record?.by.agent})` : judgment.by,
      formatDecision(judgment) + (judgment.integrity === "witnessed" ? "" : colors.yellow(` (${judgment.integrity})`)),
      formatFactsSeen(judgment) +
        (judgment.now?.changed.length ? colors.yellow(`; ${judgment.now.changed.join(", ")} changed`) : ""),
      clipped(oneLine(judgment.reason), 200),
    ]),
    ["WHEN", "TASK", "BY", "DECISION", "FACTS", "REASON"],
    { overflow: "wrap" },
  );
}

export function formatDecision({ action, decision, record }: Judgment): string {
  if (!action) return decision;
  return `${PAST_TENSE[action]}${record?.override ? " by override" : ""}${record?.own_work ? " (own work)" : ""}`;
}

export function formatFactsSeen({ record }: Judgment): string {
  return record ? `Saw ${metCount(record.rows)} of ${record.rows.length} met` : "-";
}
