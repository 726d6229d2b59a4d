import { ChevronDown, ChevronRight, FolderInput, X } from "lucide-react";
import { type MouseEvent, type ReactNode, useRef, useState } from "react";
import { useReadOnly } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import { Button } from "@/components/ui/button";
import { Callout, RefusalNote } from "@/components/ui/callout";
import { Sentence } from "@/components/ui/sentence";
import { clipped } from "@/lib/base/words";
import type { Draft } from "@/lib/sharing/quarantine/draft";
import type { Triaged } from "@/server/commands/triage";
import { DecisionForm, type QuarantineDecision } from "./decision-form";

const LONGEST_LABEL = 200;

export function DraftCard({ draft, onDecided }: { draft: Draft; onDecided: (outcome: Triaged) => void }): ReactNode {
  const { path, topic, faults, findings, obstacle } = draft;
  const [isOpen, setOpen] = useState(false);
  const [decision, setDecision] = useState<QuarantineDecision | null>(null);
  const opener = useRef<HTMLElement>(null);
  const readOnly = useReadOnly();

  const begin = (chosen: QuarantineDecision) => (event: MouseEvent<HTMLElement>) => {
    opener.current = event.currentTarget;
    setDecision(chosen);
  };
  function close(): void {
    setDecision(null);
    opener.current?.focus();
  }

  return (
    <li data-draft={path} aria-label={path} className="overflow-hidden rounded-lg border bg-surface">
      <div className="space-y-2 px-3.5 py-3">
        <div className="flex flex-wrap items-start gap-x-3 gap-y-2">
          <div className="min-w-56 flex-1 wrap-anywhere">
            <h3 className="font-semibold">{topic ? clipped(topic, LONGEST_LABEL) : path.split("/").at(-1)}</h3>
            <code className="text-xs text-muted">{path}</code>
          </div>
          <div className="flex gap-1.5">
            {!obstacle && (
              <Button size="small" variant="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
                {isOpen ? <ChevronDown /> : <ChevronRight />} Preview
              </Button>
            )}
            {!readOnly && !obstacle && (
              <Button size="small" aria-expanded={decision === "file"} onClick={begin("file")}>
                <FolderInput /> File
              </Button>
            )}
            {!readOnly && (
              <Button size="small" aria-expanded={decision === "reject"} onClick={begin("reject")}>
                <X /> Reject
              </Button>
            )}
          </div>
        </div>
        <Label draft={draft} />
        {faults.map((fault) => (
          <Callout key={fault} tone="neutral">
            <Sentence text={fault} />.
          </Callout>
        ))}
        {obstacle && (
          <Callout tone="caution">
            {obstacle}. {findings.length > 0 && "Its text is not shown. "}Mend the file, or reject it.
          </Callout>
        )}
      </div>
      {isOpen && !obstacle && <Preview draft={draft} />}
      {decision && <DecisionForm key={decision} draft={draft} decision={decision} onDone={onDecided} onClose={close} />}
    </li>
  );
}

function Label({ draft: { sourceTool, date, intendedDestination } }: { draft: Draft }): ReactNode {
  const terms = Object.entries({ From: sourceTool, Dated: date, "Meant for": intendedDestination });
  return (
    <dl className="flex flex-wrap gap-x-4 gap-y-1 text-xs empty:hidden">
      {terms.map(
        ([term, value]) =>
          value && (
            <div key={term} className="flex gap-1.5">
              <dt className="whitespace-nowrap text-muted">{term}</dt>
              <dd className="wrap-anywhere">{clipped(value, LONGEST_LABEL)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** The text as saved, since rendered Markdown would hide comments and link targets that are filed with it. */
function Preview({ draft: { path, digest } }: { draft: Draft }): ReactNode {
  const { result, refusal } = useQuery("draft", { file: path }, digest ?? "");
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
    <section aria-label={`Text of ${path}`} tabIndex={0} className="max-h-96 overflow-y-auto border-t px-3.5 py-3">
      <RefusalNote refusal={refusal} />
      <pre className="text-xs wrap-anywhere whitespace-pre-wrap">{result ? result.text : !refusal && "Reading…"}</pre>
    </section>
  );
}
