import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { factName, STATE_LOOKS, countRows, rowCountsText } from "@/components/parts/looks/evidence";
import { TONE_TEXT } from "@/components/ui/badge";
import { Sentence } from "@/components/ui/sentence";
import { count, listed } from "@/lib/base/words";
import { changedSinceJudgment } from "@/lib/evidence/rows/compare";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import type { JudgmentRecord } from "@/lib/fcop/judgment-record";

/** The rows as they stood when the judge decided, and whether they still stand. */
export function FactsSeen({ record, rowsNow }: { record: JudgmentRecord; rowsNow: EvidenceRow[] }): ReactNode {
  const changes = changedSinceJudgment(record.rows, rowsNow);
  const changed = new Set(changes.map((change) => change.fact));
  return (
    <details className="group border-t pt-2 text-xs">
      <summary className="flex gap-0.5 rounded text-muted hover:text-ink">
        <ChevronRight className="mt-px -ml-0.5 transition-transform group-open:rotate-90" />
        <span>
          Saw {rowCountsText(countRows(record.rows))}
          <span className="block">
            {changes.length === 0
              ? "Nothing has changed since"
              : `${count(changes.length, "fact")} changed since: ${listed([...changed].map(factName), changed.size)}`}
          </span>
        </span>
      </summary>
      <ul className="mt-2 space-y-1.5">
        {record.rows.map((row) => (
          <SeenRow key={row.fact} row={row} changed={changed.has(row.fact)} />
        ))}
      </ul>
    </details>
  );
}

function SeenRow({ row, changed }: { row: EvidenceRow; changed: boolean }): ReactNode {
  const { label, tone, icon: Icon } = STATE_LOOKS[row.state];
  return (
    <li data-seen={row.fact} className="flex gap-1">
      <Icon className={clsx("mt-px", TONE_TEXT[tone])} />
      <div className="min-w-0 wrap-anywhere">
        <span className="font-medium">{factName(row.fact)}</span> <span className={TONE_TEXT[tone]}>{label}</span>
        {changed && <span className="text-muted"> · changed</span>}
        <p className="text-muted">
          <Sentence text={row.found} />
        </p>
      </div>
    </li>
  );
}
