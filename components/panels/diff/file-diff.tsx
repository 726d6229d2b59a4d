import clsx from "clsx";
import { ChevronRight, OctagonX } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Patch } from "@/components/parts/patch/patch";
import { useQuery } from "@/components/store/use-query";
import { Badge } from "@/components/ui/badge";
import { Callout, RefusalNote } from "@/components/ui/callout";
import { CommandLine } from "@/components/ui/command-line";
import { shellWord, shortHash } from "@/lib/base/words";
import { isLarge, type ChangedFile } from "./changed-files";

interface CommitRef {
  task: string;
  commit: string;
}

export function FileDiff({
  file,
  openAtFirst,
  ...place
}: CommitRef & { file: ChangedFile; openAtFirst: boolean }): ReactNode {
  const [open, setOpen] = useState(openAtFirst);
  const { path, status, added, removed, forbidden } = file;
  const binary = added === null;
  return (
    <div data-diff={path} className={clsx("overflow-hidden rounded-lg border", forbidden && "border-fail/50")}>
      <button
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex min-h-7.5 w-full items-center gap-2 bg-canvas px-2 py-1 text-left text-xs hover:bg-wash"
      >
        <ChevronRight className={clsx("text-muted transition-transform", open && "rotate-90")} />
        <code className="min-w-0 font-medium wrap-anywhere">{path}</code>
        {status !== "modified" && <span className="text-muted">{status}</span>}
        {forbidden && <Badge tone="fail" icon={OctagonX} label="Forbidden path" />}
        <span className="ml-auto shrink-0 text-muted tabular-nums">
          {!open && isLarge(file) && <span className="mr-3 text-accent">Show large diff</span>}
          {binary ? "binary" : `+${added} −${removed}`}
        </span>
      </button>
      {open && (
        <div className="border-t">
          {binary ? (
            <p className="px-3 py-2 text-xs text-muted">A binary file has no lines to show.</p>
          ) : (
            <Lines {...place} path={path} />
          )}
        </div>
      )}
    </div>
  );
}

function Lines({ task, commit, path }: CommitRef & { path: string }): ReactNode {
  const { result, refusal } = useQuery("task diff", { task, commit, path }, commit);
  if (!result) {
    return refusal ? (
      <RefusalNote refusal={refusal} />
    ) : (
      <p className="px-3 py-2 text-xs text-muted">Reading the diff…</p>
    );
  }
  return (
    <>
      <Patch path={path} patch={result.patch} />
      {result.truncated && (
        <div className="space-y-1.5 border-t p-2">
          <Callout tone="caution">This diff is cut short. Git shows all of it:</Callout>
          <CommandLine command={`git show ${shortHash(commit)} -- ${shellWord(path)}`} />
        </div>
      )}
    </>
  );
}
