import type { ReactNode } from "react";
import { searchForIssue, searchWith } from "@/components/store/address";
import { Heading } from "@/components/ui/heading";
import { Link } from "@/components/ui/link";
import { Sentence } from "@/components/ui/sentence";
import { Time } from "@/components/ui/time";
import { shortId } from "@/lib/fcop/names";
import { type Digest, DIGEST_GROUPS, type DigestLine } from "@/lib/history/insights/digest-groups";

const LAST_STEPS = 2;

function searchFor({ kind, name }: DigestLine["link"]): string {
  switch (kind) {
    // The seats stand beside the board, and a task's judgments beside its evidence.
    case "seat":
      return "";
    case "task":
    case "judgment":
      return searchWith("", "task", name);
    case "issue":
      return searchForIssue(name);
    case "request":
      return "?view=needs-you";
    case "handoff":
      return searchWith("?view=handoffs", "thread", name);
    case "draft":
      return "?view=sharing&pane=quarantine";
  }
}

export function DigestList({ digest, onFollow }: { digest: Digest; onFollow: () => void }): ReactNode {
  return digest.groups.map(({ group, lines }) => (
    <section key={group} aria-label={DIGEST_GROUPS[group]} className="p-1.5">
      <div className="px-2 py-1">
        <Heading total={lines.length}>{DIGEST_GROUPS[group]}</Heading>
      </div>
      <ul>
        {lines.map((line) => (
          <li key={`${line.link.name} ${line.title}`}>
            <Line line={line} onFollow={onFollow} />
          </li>
        ))}
      </ul>
    </section>
  ));
}

function Line({ line, onFollow }: { line: DigestLine; onFollow: () => void }): ReactNode {
  const { link, id, title, steps, reason, at } = line;
  return (
    <Link
      search={searchFor(link)}
      onClickCapture={({ ctrlKey, metaKey }) => ctrlKey || metaKey || setTimeout(onFollow)}
      className="block rounded-md px-2 py-1.5 hover:bg-wash"
    >
      <span className="flex items-baseline gap-2">
        {id && <span className="text-xs text-muted tabular-nums">{shortId(id)}</span>}
        <span className="min-w-0 flex-1 truncate font-medium">{title}</span>
        <span className="text-xs text-muted">
          <Time at={at} />
        </span>
      </span>
      <span className="block text-xs wrap-anywhere text-muted">
        {steps.slice(-LAST_STEPS).join(" → ")}
        {reason && (
          <span className="text-ink">
            : “<Sentence text={reason} />”
          </span>
        )}
      </span>
    </Link>
  );
}
