import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { ChecksPane } from "@/components/panels/checks/checks-pane";
import { EvidencePane } from "@/components/panels/evidence/evidence-pane";
import { JudgmentsPane } from "@/components/panels/judgments/judgments-pane";
import { AcceptanceNote } from "@/components/panels/task/acceptance-note";
import { shownClaim } from "@/components/parts/looks/task";
import { Markdown } from "@/components/ui/markdown";
import { Sentence } from "@/components/ui/sentence";
import { Time } from "@/components/ui/time";
import { count } from "@/lib/base/words";
import type { TaskDetail } from "@/lib/views/tasks/views";

/** What was asked, what is claimed, and what was found. */
export function Summary({ detail }: { detail: TaskDetail }): ReactNode {
  const { body, title, origin, evidence, checks, judgments, rowsNow } = detail;
  const claim = shownClaim(detail);
  const prompt = body.trim() || title;
  return (
    <div className="@container space-y-3 px-4 py-3 text-sm">
      <AcceptanceNote detail={detail} />
      <div className="grid gap-3 @2xl:grid-cols-2">
        <Quote caption={origin === "session" ? "Prompt" : "Task"} text={prompt}>
          <Markdown text={prompt} />
        </Quote>
        <Quote
          text={claim?.text ?? ""}
          caption={
            claim ? (
              <>
                {claim.by}’s claim, <Time at={claim.at} />. Its own words, not proof
              </>
            ) : (
              "Claim"
            )
          }
        >
          <p className={clsx("whitespace-pre-wrap", !claim && "text-muted")}>
            <Sentence text={claim?.text.trim() ?? "Nothing is claimed yet."} />
          </p>
        </Quote>
      </div>
      <EvidencePane evidence={evidence} />
      {checks.checks.length > 0 && (
        <Folded summary={`Runs and output of ${count(checks.checks.length, "check")}`}>
          <ChecksPane detail={detail} />
        </Folded>
      )}
      {judgments.length > 0 && (
        <Folded summary={count(judgments.length, "judgment")}>
          <JudgmentsPane judgments={judgments} rowsNow={rowsNow} />
        </Folded>
      )}
    </div>
  );
}

function Quote({ caption, text, children }: { caption: ReactNode; text: string; children: ReactNode }): ReactNode {
  const [isWhole, setIsWhole] = useState(false);
  const isCut = !isWhole && (text.length > 300 || text.split("\n").length > 4);
  return (
    <figure className="min-w-0 rounded-lg border bg-canvas px-3 py-2 wrap-anywhere">
      <figcaption className="flex justify-between text-2xs text-muted">
        <span>{caption}</span>
        {isCut && (
          <button className="rounded text-accent hover:underline" onClick={() => setIsWhole(true)}>
            Show all
          </button>
        )}
      </figcaption>
      <blockquote className={clsx("mt-0.5", isCut && "max-h-20 overflow-hidden mask-b-from-60%")}>
        {children}
      </blockquote>
    </figure>
  );
}

function Folded({ summary, children }: { summary: string; children: ReactNode }): ReactNode {
  return (
    <details className="-mt-3 border-t pb-3 last:pb-0">
      <summary className="w-fit rounded py-1 text-xs font-medium text-muted hover:text-accent">{summary}</summary>
      <div className="max-w-3xl pt-1">{children}</div>
    </details>
  );
}
