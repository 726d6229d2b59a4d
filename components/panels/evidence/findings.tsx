import type { ReactNode } from "react";
import { Sentence } from "@/components/ui/sentence";
import { describeLocation, type ProofFinding } from "@/lib/evidence/change/proof";
import { FINDING_TITLES, listConcerns } from "@/lib/evidence/finding-titles";

/** Each test or line at issue, with its failure and what the change did to it. */
export function Findings({ findings }: { findings: readonly ProofFinding[] }): ReactNode {
  const concerns = listConcerns(findings);
  if (concerns.length === 0) return null;
  return (
    <ul aria-label="Findings" className="max-h-80 space-y-1.5 overflow-y-auto text-xs">
      {concerns.map((concern) => (
        <li key={JSON.stringify(concern)} className="space-y-1 rounded-md border px-2.5 py-1.5 wrap-anywhere">
          <p>
            <span className="font-medium">{FINDING_TITLES[concern.kind]}:</span>{" "}
            <Sentence text={describeLocation(concern)} />
          </p>
          <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-0.5 empty:hidden">
            <Lines label="Before" text={concern.before} />
            <Lines label="Now" text={concern.after} />
            <Lines label="Message" text={concern.message} />
          </dl>
        </li>
      ))}
    </ul>
  );
}

function Lines({ label, text }: { label: string; text: string | null | undefined }): ReactNode {
  if (!text) return null;
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="font-mono whitespace-pre-wrap">{text}</dd>
    </>
  );
}
