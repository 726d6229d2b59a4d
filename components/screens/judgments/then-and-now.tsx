import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import { useState, type ReactNode } from "react";
import { factName, STATE_LOOKS, countRows, rowCountsText } from "@/components/parts/looks/evidence";
import { Badge, TONE_TEXT } from "@/components/ui/badge";
import { Sentence } from "@/components/ui/sentence";
import { count } from "@/lib/base/words";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import type { Judgment } from "@/lib/judgments/judgment";

interface ThenAndNowProps {
  seen: readonly EvidenceRow[];
  now: Judgment["now"];
  /** Today's facts are still being read. */
  isComparing: boolean;
  /** The judgment let the work through, and its facts have changed. */
  alarming: boolean;
}

/** The facts that the judge saw, beside today's. Those that were met and still are stay folded. */
export function ThenAndNow({ seen, now, isComparing, alarming }: ThenAndNowProps): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const pairs = [...new Set([...seen, ...(now?.rows ?? [])].map((row) => row.fact))].map((fact) => ({
    fact,
    before: seen.find((row) => row.fact === fact),
    after: now?.rows.find((row) => row.fact === fact),
    changed: now?.changed.includes(fact) ?? false,
  }));
  const notable = pairs.filter(
    ({ before, after, changed }) => changed || [before, after].some((row) => row && row.state !== "met"),
  );
  const folded = pairs.length - notable.length;

  return (
    <div className="text-xs">
      <table className="w-full table-fixed">
        <thead className="text-left text-muted">
          <tr className="*:pb-1.5 *:leading-5 *:font-normal">
            <th className="w-1/5 lg:w-1/6">Fact</th>
            <th className="pl-2">
              <span className="font-semibold text-ink">Then</span> {rowCountsText(countRows(seen))}
            </th>
            <th className="pl-2">
              <span className="font-semibold text-ink">Now</span>{" "}
              <span className="mr-2">
                {now ? rowCountsText(countRows(now.rows)) : isComparing ? "reading…" : "not known"}
              </span>
              {alarming && <Badge tone="caution" icon={TriangleAlert} label="Changed since" />}
            </th>
          </tr>
        </thead>
        <tbody>
          {(unfolded ? pairs : notable).map(({ fact, before, after, changed }) => (
            <tr key={fact} data-fact={fact} data-changed={changed} className="border-t align-top *:py-1.5">
              <th scope="row" className="text-left font-medium wrap-anywhere">
                {factName(fact)}
              </th>
              <td className="px-2">
                {before ? <Found row={before} /> : <span className="text-muted">Not asked for then</span>}
              </td>
              <td className={clsx("px-2", changed && alarming && "bg-caution-wash/60")}>
                {after ? <Found row={after} /> : now && <span className="text-muted">No longer asked for</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {folded > 0 && (
        <div className="border-t pt-1.5">
          <button
            aria-expanded={unfolded}
            className="rounded text-muted hover:text-ink hover:underline"
            onClick={() => setUnfolded(!unfolded)}
          >
            {unfolded ? "Hide" : "Show"} {count(folded, "met fact")}
          </button>
        </div>
      )}
    </div>
  );
}

function Found({ row }: { row: EvidenceRow }): ReactNode {
  const { label, tone, icon: Icon } = STATE_LOOKS[row.state];
  return (
    <p className="flex gap-1">
      <Icon className={clsx("mt-px", TONE_TEXT[tone])} />
      <span className="min-w-0 wrap-anywhere">
        <span className={clsx("mr-0.5 font-medium", TONE_TEXT[tone])}>{label}</span> <Sentence text={row.found} />
      </span>
    </p>
  );
}
