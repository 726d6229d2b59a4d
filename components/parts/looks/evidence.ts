import { Check, CircleQuestionMark, ListChecks, X } from "lucide-react";
import type { Look } from "@/components/ui/badge";
import { capitalised } from "@/lib/base/words";
import type { EvidenceRow, RowState } from "@/lib/evidence/rows/row";

export const STATE_LOOKS: Record<RowState, Required<Look>> = {
  met: { label: "Met", tone: "pass", icon: Check },
  failed: { label: "Failed", tone: "fail", icon: X },
  unknown: { label: "Unknown", tone: "caution", icon: CircleQuestionMark },
};

export interface RowCounts {
  met: number;
  failed: number;
  total: number;
}

export function countRows(rows: readonly EvidenceRow[]): RowCounts {
  const inState = (state: RowState): number => rows.filter((row) => row.state === state).length;
  return { met: inState("met"), failed: inState("failed"), total: rows.length };
}

export function rowCountsText({ met, total }: RowCounts): string {
  return `${met} of ${total} met`;
}

/** Open rows are normal while work goes on. They turn loud once someone has claimed a result. */
export function rowCountsLook(tally: RowCounts, claimed: boolean): Look {
  const label = rowCountsText(tally);
  if (tally.total > 0 && tally.met === tally.total) return { ...STATE_LOOKS.met, label };
  if (!claimed) return { label, tone: "neutral", icon: ListChecks };
  return { ...STATE_LOOKS[tally.failed > 0 ? "failed" : "unknown"], label };
}

const CHECK_PREFIX = "check:";

export function factName(fact: string): string {
  if (fact.startsWith(CHECK_PREFIX)) return `Check ${fact.slice(CHECK_PREFIX.length)}`;
  return capitalised(fact);
}
