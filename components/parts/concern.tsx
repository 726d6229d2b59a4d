import clsx from "clsx";
import type { ReactNode } from "react";
import { TONE_TEXT, type Tone } from "@/components/ui/badge";
import { type Concern, FINDING_TITLES, placeOf } from "@/lib/evidence/finding-titles";
import { ReviewLink } from "./review-link";

const TONES: Partial<Record<Concern["kind"], Tone>> = {
  check_failed: "fail",
  tests_not_run: "fail",
  conflict_markers: "fail",
  worth_a_look: "neutral",
  lines_not_run: "neutral",
};

export function concernTone({ kind }: Concern): Tone {
  return TONES[kind] ?? "caution";
}

/** A test or a line at issue, with its failure and what the change did to it. `linked` adds the way to its line. */
export function ConcernText({ concern, linked = false }: { concern: Concern; linked?: boolean }): ReactNode {
  const { kind, test, check, before, after, message } = concern;
  const place = placeOf(concern);
  return (
    <div data-finding={kind} className="space-y-1 text-xs wrap-anywhere">
      <p className="flex flex-wrap items-baseline gap-x-2">
        <span className={clsx("font-semibold", TONE_TEXT[concernTone(concern)])}>{FINDING_TITLES[kind]}</span>{" "}
        <span className="font-medium">{test || (!place && check)}</span>{" "}
        {linked && place && (
          <ReviewLink place={place} className="ml-auto rounded font-mono text-2xs text-accent underline">
            {place.file}
            {place.line !== 0 && `:${Math.abs(place.line)}`}
          </ReviewLink>
        )}
      </p>
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-0.5 empty:hidden">
        <Lines label="Before" text={before} />
        <Lines label="Now" text={after === "" && before ? "(removed)" : after} />
        <Lines label="Message" text={message} />
      </dl>
    </div>
  );
}

const SHORT_LINES = 4;

function Lines({ label, text }: { label: string; text: string | null | undefined }): ReactNode {
  if (!text) return null;
  const lines = text.split("\n").filter((line) => line.trim());
  // A line or two are not worth a click, and often hold the value that was received.
  const shown = lines.length > SHORT_LINES + 2 ? SHORT_LINES : lines.length;
  return (
    <>
      <dt className="text-2xs text-muted">{label}</dt>
      <dd className="font-mono text-2xs whitespace-pre-wrap [font-variant-ligatures:none]">
        {lines.slice(0, shown).join("\n")}
        {lines.length > shown && (
          <details>
            <summary className="w-fit font-sans text-muted">The rest</summary>
            {lines.slice(shown).join("\n")}
          </details>
        )}
      </dd>
    </>
  );
}
