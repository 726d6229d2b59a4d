import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { factName, STATE_LOOKS, VERDICT_LOOKS } from "@/components/parts/looks/evidence";
import { Badge, TONE_TEXT } from "@/components/ui/badge";
import { CommandLine } from "@/components/ui/command-line";
import { Sentence } from "@/components/ui/sentence";
import { type EvidenceRow, isQuestion } from "@/lib/evidence/rows/row";

interface FactRowProps {
  row: EvidenceRow;
  hidden?: boolean;
  /** What it found is said above, so one line of it will do. */
  brief?: boolean;
}

export function FactRow({ row, hidden, brief }: FactRowProps): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const look = isQuestion(row) ? VERDICT_LOOKS.question : STATE_LOOKS[row.state];

  return (
    <tbody hidden={hidden} data-fact={row.fact} data-state={row.state} className="border-t">
      <tr className="align-top text-xs leading-4.5 *:py-1">
        <th scope="row" className="w-0 pr-3">
          <button
            aria-expanded={expanded}
            onClick={() => setExpanded(!expanded)}
            className="-ml-1 flex w-max max-w-36 items-center gap-0.5 rounded text-left font-medium wrap-anywhere hover:text-accent @max-sm:max-w-23"
          >
            <ChevronRight className={clsx("text-muted transition-transform", expanded && "rotate-90")} />
            {factName(row.fact)}
          </button>
        </th>
        <td className="pr-3 wrap-anywhere">
          <span className={clsx("mr-2", brief && !expanded && "line-clamp-1")}>
            <Sentence text={row.found} />
          </span>
          {row.diagnostics.map((diagnostic) => (
            <code key={diagnostic} className={clsx("mr-2 inline-block text-2xs", TONE_TEXT[look.tone])}>
              {diagnostic}
            </code>
          ))}
        </td>
        <td className="w-0 pr-3 text-muted @max-lg:hidden">{row.source}</td>
        <td className="w-0 text-right *:max-w-none">
          <Badge {...look} tone={row.state === "met" ? "neutral" : look.tone} />
          {row.source !== "none" && <span className="block pl-1.5 text-2xs text-muted @lg:hidden">{row.source}</span>}
        </td>
      </tr>
      {expanded && (
        <tr>
          <td colSpan={4} className="space-y-1.5 pb-2.5 pl-3 text-xs">
            <p className="wrap-anywhere">
              <span className="text-muted">Expected: </span>
              <Sentence text={row.expected} />
            </p>
            {row.reproduce && <CommandLine command={row.reproduce} />}
          </td>
        </tr>
      )}
    </tbody>
  );
}
