import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { countRows, rowCountsText, VERDICT_LOOKS } from "@/components/parts/looks/evidence";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Heading } from "@/components/ui/heading";
import { Sentence } from "@/components/ui/sentence";
import type { Evidence } from "@/lib/evidence/evidence";
import { FactRow } from "./fact-row";
import { Findings } from "./findings";

export function EvidencePane({ evidence }: { evidence: Evidence }): ReactNode {
  const { verdict, summary, findings, frozen, rows, notices } = evidence;
  const unmetFirst = rows.toSorted((a, b) => Number(a.state === "met") - Number(b.state === "met"));
  return (
    <section aria-label="Evidence" className="@container space-y-1.5">
      <div className="flex min-h-5 flex-wrap items-center gap-2">
        <Heading>Evidence</Heading>
        <Badge {...VERDICT_LOOKS[verdict]} />
        <span className="text-xs text-muted">{rowCountsText(countRows(rows))}</span>
        {frozen && <Badge tone="neutral" icon={Lock} label="As accepted" title="Later changes show as notices" />}
      </div>
      <p data-verdict={verdict} className="font-medium wrap-anywhere">
        <Sentence text={summary} />
      </p>
      <Findings findings={findings} />
      <table className="w-full">
        <thead className="text-left text-2xs text-muted">
          <tr className="*:pb-1 *:font-normal">
            <th className="w-0">Fact</th>
            <th>Found</th>
            <th className="w-0 pr-3 @max-sm:hidden">Source</th>
            <th className="w-0">State</th>
          </tr>
        </thead>
        {unmetFirst.map((row) => (
          <FactRow key={row.fact} row={row} />
        ))}
      </table>
      {notices.map(({ code, text }) => (
        <Callout key={`${code} ${text}`} tone="neutral">
          <span data-notice={code}>
            <Sentence text={text} />
          </span>
        </Callout>
      ))}
    </section>
  );
}
