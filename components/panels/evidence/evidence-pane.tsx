import clsx from "clsx";
import { ChevronRight, Lock } from "lucide-react";
import { useState, type ReactNode } from "react";
import { countRows, factName, rowCountsText, VERDICT_LOOKS } from "@/components/parts/looks/evidence";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Sentence } from "@/components/ui/sentence";
import type { Evidence } from "@/lib/evidence/evidence";
import { FactRow } from "./fact-row";
import { Findings } from "./findings";

/** The verdict, then what stands against the work. The rows that are met fold into a line. */
export function EvidencePane({ evidence }: { evidence: Evidence }): ReactNode {
  const { verdict, summary, findings, frozen, rows, notices } = evidence;
  const [showsMet, setShowsMet] = useState(false);
  const inState = (state: string): Evidence["rows"] => rows.filter((row) => row.state === state);
  const met = inState("met");
  return (
    <section aria-label="Evidence" className="@container space-y-2">
      <p className="font-medium wrap-anywhere">
        <span className="mr-2 inline-flex gap-1 align-top">
          <Badge {...VERDICT_LOOKS[verdict]} />
          {frozen && <Badge tone="neutral" icon={Lock} label="As accepted" title="Later changes show as notices" />}
        </span>
        <span data-verdict={verdict}>
          <Sentence text={summary} />
        </span>
      </p>
      <Findings findings={findings} />
      <table aria-label="Facts" className="w-full">
        {[...inState("failed"), ...inState("unknown")].map((row) => (
          <FactRow key={row.fact} row={row} brief={findings.length > 0 && row.found.startsWith(summary.slice(0, -1))} />
        ))}
        {met.length > 0 && (
          <tbody className="border-t">
            <tr>
              <td colSpan={4}>
                <button
                  aria-expanded={showsMet}
                  onClick={() => setShowsMet(!showsMet)}
                  className="-ml-1 flex gap-0.5 rounded py-1 text-left text-xs leading-4.5 text-muted hover:text-accent"
                >
                  <ChevronRight className={clsx("mt-0.5 transition-transform", showsMet && "rotate-90")} />
                  <span>
                    <span className="font-medium">{rowCountsText(countRows(rows))}</span>
                    {!showsMet && `: ${met.map(({ fact }) => factName(fact)).join(", ")}`}
                  </span>
                </button>
              </td>
            </tr>
          </tbody>
        )}
        {met.map((row) => (
          <FactRow key={row.fact} row={row} hidden={!showsMet} />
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
