import { Check, CheckCheck, CircleQuestionMark, MessageCircleQuestionMark, X } from "lucide-react";
import type { Look } from "@/components/ui/badge";
import { capitalised } from "@/lib/base/words";
import type { EvidenceRow, RowState } from "@/lib/evidence/rows/row";
import type { Verdict } from "@/lib/evidence/verdict";

export const STATE_LOOKS: Record<RowState, Required<Look>> = {
  met: { label: "Met", tone: "neutral", icon: Check },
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

/** Only proven work is green, here and everywhere else. */
export const VERDICT_LOOKS: Record<Verdict, Required<Look>> = {
  failed: STATE_LOOKS.failed,
  unknown: STATE_LOOKS.unknown,
  question: { label: "Question", tone: "caution", icon: MessageCircleQuestionMark },
  passed: { label: "Passed", tone: "neutral", icon: Check },
  proven: { label: "Proven", tone: "pass", icon: CheckCheck },
};

/** Missing facts are normal while work goes on. They turn loud once someone has claimed a result. */
export function verdictLook(verdict: Verdict, claimed: boolean): Look {
  const look = VERDICT_LOOKS[verdict];
  return verdict === "unknown" && !claimed ? { ...look, tone: "neutral" } : look;
}

export function factName(fact: string): string {
  return capitalised(fact.replace(":", " "));
}
