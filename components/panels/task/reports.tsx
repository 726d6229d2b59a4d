import clsx from "clsx";
import { MessageSquareQuote } from "lucide-react";
import type { ReactNode } from "react";
import { senderLabel } from "@/components/parts/looks/task";
import { SenderMismatch } from "@/components/parts/sender-mismatch";
import { Badge, type Tone } from "@/components/ui/badge";
import { Markdown } from "@/components/ui/markdown";
import { Time } from "@/components/ui/time";
import { byTime } from "@/lib/activity/event";
import { count } from "@/lib/base/words";
import type { ReportStatus } from "@/lib/fcop/envelope";
import { abbreviated } from "@/lib/fcop/names";
import { lineageWords } from "@/lib/views/tasks/lineage-words";
import type { Lineage, Report } from "@/lib/views/tasks/views";

const STATUS_WORDS: Record<ReportStatus, string> = {
  done: "Says done",
  blocked: "Says blocked",
  in_progress: "Says in progress",
  aborted: "Says aborted",
  overridden: "A judge’s override",
  unknown: "Gives no status",
};

const LINEAGE_TONES: Record<Lineage["state"], Tone> = {
  head: "accent",
  replaced: "neutral",
  earlier: "neutral",
  ambiguous: "caution",
  stray: "caution",
};

export function Reports({ reports }: { reports: readonly Report[] }): ReactNode {
  if (reports.length === 0) return <p className="text-muted">No report names this task.</p>;
  const newestFirst = reports.toSorted(byTime).reverse();
  return (
    <div className="space-y-3">
      {newestFirst.map((report) => (
        <article
          key={report.path}
          data-lineage={report.lineage?.state}
          className={clsx(
            "overflow-hidden rounded-lg border",
            report.lineage && report.lineage.state !== "head" && "border-dashed text-muted",
          )}
        >
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b bg-canvas px-3 py-2 text-xs text-muted">
            <Badge tone="outline" icon={MessageSquareQuote} label={STATUS_WORDS[report.status]} />
            {report.lineage && (
              <Badge tone={LINEAGE_TONES[report.lineage.state]} label={lineageWords(report.lineage)} />
            )}
            <span className="font-medium text-ink">{senderLabel(report)}</span>
            <Time at={report.at} />
            {report.commits.map((commit) => (
              <code key={commit} title={commit}>
                {commit.replace(/\b([0-9a-f]{7})[0-9a-f]{33,}\b/g, "$1")}
              </code>
            ))}
            {report.tests !== null && <span>claims {count(report.tests, "test")}</span>}
            <code title={report.path} className="ml-auto wrap-anywhere">
              {abbreviated(report.id)}
            </code>
          </div>
          <div className="space-y-2 p-3">
            <SenderMismatch path={report.path} />
            <Markdown text={report.body} />
          </div>
        </article>
      ))}
    </div>
  );
}
