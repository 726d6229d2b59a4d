import type { ReactNode } from "react";
import clsx from "clsx";
import { judgmentBorder } from "@/components/parts/looks/judgment";
import { Heading } from "@/components/ui/heading";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import type { Judgment } from "@/lib/judgments/judgment";
import { Decision } from "./decision";
import { FactsSeen } from "./facts-seen";

interface JudgmentsPaneProps {
  judgments: readonly Judgment[];
  rowsNow: EvidenceRow[];
}

export function JudgmentsPane({ judgments, rowsNow }: JudgmentsPaneProps): ReactNode {
  return (
    <section aria-label="Judgments" className="space-y-2">
      <div className="flex min-h-5 flex-wrap items-center gap-x-3">
        <Heading total={judgments.length}>Judgments</Heading>
        {judgments.length === 0 && <p className="text-xs text-muted">Nobody has judged this task.</p>}
      </div>
      {judgments.toReversed().map((judgment) => (
        <JudgmentCard key={judgment.path ?? judgment.id} judgment={judgment} rowsNow={rowsNow} />
      ))}
    </section>
  );
}

function JudgmentCard({ judgment, rowsNow }: { judgment: Judgment; rowsNow: EvidenceRow[] }): ReactNode {
  return (
    <article
      data-judgment={judgment.action ?? judgment.decision}
      data-judge={judgment.judge}
      className={clsx("space-y-2 rounded-lg border p-2.5", judgmentBorder(judgment))}
    >
      <Decision judgment={judgment} />
      {judgment.record && <FactsSeen record={judgment.record} rowsNow={rowsNow} />}
    </article>
  );
}
