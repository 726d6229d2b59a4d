import { GitCommitHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { ReviewLink } from "@/components/parts/review-link";
import { useQuery } from "@/components/store/use-query";
import { Badge } from "@/components/ui/badge";
import { RefusalNote } from "@/components/ui/callout";
import { Heading } from "@/components/ui/heading";
import { Time } from "@/components/ui/time";
import { shortHash } from "@/lib/base/words";
import type { TaskCommit } from "@/lib/views/tasks/views";

interface CommitListProps {
  task: string;
  delivered: string | null;
  revision: string;
}

export function CommitList({ task, delivered, revision }: CommitListProps): ReactNode {
  const { result: commits, refusal } = useQuery("task commits", { task }, revision);
  if (refusal) return <RefusalNote refusal={refusal} />;
  if (!commits) return <p className="text-muted">Reading the commits…</p>;

  const own = commits.filter((commit) => commit.owner === "own");
  const unattributed = commits.filter((commit) => commit.owner === "unattributed");
  const show = (commit: TaskCommit): ReactNode => (
    <Commit key={commit.hash} commit={commit} delivered={commit.hash === delivered} />
  );

  return (
    <div className="space-y-4">
      <section aria-label="Own commits">
        {own.length === 0 ? <p className="text-muted">This task has no commit of its own.</p> : own.map(show)}
      </section>
      {unattributed.length > 0 && (
        <section aria-label="Unattributed commits" className="rounded-lg border border-dashed border-line-strong p-3">
          <Heading total={unattributed.length}>Unattributed commits</Heading>
          <p className="mb-1 text-xs text-muted">Made while this task was open. Nothing shows whose they are.</p>
          {unattributed.map(show)}
        </section>
      )}
    </div>
  );
}

function Commit({
  commit: { hash, subject, at, files },
  delivered,
}: {
  commit: TaskCommit;
  delivered: boolean;
}): ReactNode {
  return (
    <ReviewLink
      scope={hash}
      className="-mx-2 flex items-baseline gap-2 rounded-md px-2 py-1.5 text-xs text-muted hover:bg-wash"
    >
      <GitCommitHorizontal className="translate-y-0.5" />
      <code title={hash}>{shortHash(hash)}</code>
      <span className="min-w-0 text-sm font-medium wrap-anywhere text-ink">{subject}</span>
      {delivered && <Badge tone="outline" label="Delivered" />}
      {files.some(({ forbidden }) => forbidden) && <Badge tone="fail" label="Forbidden path" />}
      <span className="ml-auto shrink-0">
        <Time at={at} />
      </span>
    </ReviewLink>
  );
}
