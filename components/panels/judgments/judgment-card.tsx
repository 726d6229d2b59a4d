import clsx from "clsx";
import type { ReactNode } from "react";
import { frameOf } from "@/components/parts/looks/judgment";
import type { Evidence } from "@/lib/evidence/evidence";
import type { Judgment } from "@/lib/judgments/judgment";
import { Decision } from "./decision";
import { FactsSeen } from "./facts-seen";

export function JudgmentCard({ judgment, evidence }: { judgment: Judgment; evidence: Evidence }): ReactNode {
  return (
    <article
      data-judgment={judgment.action ?? judgment.decision}
      data-judge={judgment.judge}
      className={clsx("space-y-2 rounded-lg border p-2.5", frameOf(judgment))}
    >
      <Decision judgment={judgment} />
      {judgment.record && <FactsSeen record={judgment.record} evidence={evidence} />}
    </article>
  );
}
