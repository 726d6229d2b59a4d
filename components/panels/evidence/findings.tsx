import { useState, type ReactNode } from "react";
import { ConcernText } from "@/components/parts/concern";
import type { ProofFinding } from "@/lib/evidence/change/proof";
import { listConcerns } from "@/lib/evidence/finding-titles";

const SHOWN_AT_FIRST = 3;

/** Each test or line at issue, one click from its place in the diff. */
export function Findings({ findings }: { findings: readonly ProofFinding[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const concerns = listConcerns(findings);
  const shown = showsAll ? concerns : concerns.slice(0, SHOWN_AT_FIRST);
  if (concerns.length === 0) return null;
  return (
    <ul aria-label="Findings" className="divide-y rounded-md border bg-surface *:px-2.5 *:py-1.5">
      {shown.map((concern) => (
        <li key={JSON.stringify(concern)}>
          <ConcernText concern={concern} linked />
        </li>
      ))}
      {shown.length < concerns.length && (
        <li>
          <button className="rounded text-xs text-accent hover:underline" onClick={() => setShowsAll(true)}>
            Show {concerns.length - shown.length} more
          </button>
        </li>
      )}
    </ul>
  );
}
