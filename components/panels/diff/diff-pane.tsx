import { GitCommitHorizontal } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useQuery } from "@/components/store/use-query";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Heading } from "@/components/ui/heading";
import { Time } from "@/components/ui/time";
import { count, shortHash } from "@/lib/base/words";
import type { TaskCommit } from "@/lib/views/tasks/views";
import { forbiddenFirst, openedAtFirst, type ChangedFile } from "./changed-files";
import { FileDiff } from "./file-diff";

const FILES_AT_A_TIME = 100;

interface DiffPaneProps {
  task: string;
  delivered: string | null;
  revision: string;
}

export function DiffPane({ task, delivered, revision }: DiffPaneProps): ReactNode {
  const { result: commits, refusal } = useQuery("task commits", { task }, revision);
  if (refusal) return <RefusalNote refusal={refusal} />;
  if (!commits) return <p className="text-muted">Reading the commits…</p>;

  const own = commits.filter((commit) => commit.owner === "own");
  const unattributed = commits.filter((commit) => commit.owner === "unattributed");
  const opened = openedAtFirst(own);
  const show = (commit: TaskCommit): ReactNode => (
    <Commit key={commit.hash} task={task} commit={commit} delivered={commit.hash === delivered} opened={opened} />
  );

  return (
    <div className="space-y-5">
      <section aria-label="Own commits" className="space-y-4">
        {own.length === 0 ? <p className="text-muted">This task has no commit of its own.</p> : own.map(show)}
      </section>
      {unattributed.length > 0 && (
        <section
          aria-label="Unattributed commits"
          className="space-y-3 rounded-lg border border-dashed border-line-strong p-3"
        >
          <div>
            <Heading total={unattributed.length}>Unattributed commits</Heading>
            <p className="text-xs text-muted">Made while this task was open. Nothing shows whose they are.</p>
          </div>
          {unattributed.map(show)}
        </section>
      )}
    </div>
  );
}

interface CommitProps {
  task: string;
  commit: TaskCommit;
  delivered: boolean;
  opened: ReadonlySet<ChangedFile>;
}

function Commit({ task, commit: { hash, subject, at, files }, delivered, opened }: CommitProps): ReactNode {
  const [limit, setLimit] = useState(FILES_AT_A_TIME);
  return (
    <article className="space-y-1.5">
      <div className="flex items-baseline gap-2 text-xs text-muted">
        <GitCommitHorizontal className="self-center" />
        <code title={hash}>{shortHash(hash)}</code>
        <h3 className="min-w-0 text-sm font-medium wrap-anywhere text-ink">{subject}</h3>
        {delivered && <Badge tone="outline" label="Delivered" />}
        <span className="ml-auto shrink-0">
          {count(files.length, "file")}, <Time at={at} />
        </span>
      </div>
      {forbiddenFirst(files)
        .slice(0, limit)
        .map((file) => (
          <FileDiff key={file.path} task={task} commit={hash} file={file} openAtFirst={opened.has(file)} />
        ))}
      {files.length > limit && (
        <Button size="small" onClick={() => setLimit(limit + FILES_AT_A_TIME)}>
          Show more files
        </Button>
      )}
    </article>
  );
}
