import { Mail } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Markdown } from "@/components/ui/markdown";
import { Time } from "@/components/ui/time";
import { listed } from "@/lib/base/words";
import { type Letter, ORIGIN_NOTES } from "@/lib/sharing/handoffs/handoff";
import { describeMatches } from "@/lib/sharing/scan/finding";

export function HandoffCard({ handoff }: { handoff: Letter & { unreadBy: string[] } }): ReactNode {
  const { id, name, from, to, at, origin, fault, findings, body, unreadBy } = handoff;
  return (
    <article aria-label={`${from} to ${to}, ${id}`} className="rounded-lg border bg-surface">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 border-b px-3.5 py-2 text-xs text-muted">
        <span className="text-sm font-semibold text-ink">
          {from} <span className="font-normal text-muted">to</span> {to}
        </span>
        <Time at={at} />
        {unreadBy.length > 0 && <Badge tone="outline" icon={Mail} label={`Unread by ${listed(unreadBy)}`} />}
        <span className="ml-auto font-mono text-2xs wrap-anywhere">{name}</span>
      </div>
      <div className="space-y-2 px-3.5 py-3">
        {origin !== "filed" && (
          <Callout tone={origin === "edited" ? "caution" : "neutral"}>{ORIGIN_NOTES[origin]}.</Callout>
        )}
        {fault && <Callout tone="caution">{fault}.</Callout>}
        {body === null ? (
          <Callout tone="caution">
            <strong>Withheld.</strong> The scan found something at {describeMatches(findings)}. It shows again once the
            file passes.
          </Callout>
        ) : (
          <Markdown text={body} />
        )}
      </div>
    </article>
  );
}
