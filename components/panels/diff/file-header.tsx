import clsx from "clsx";
import { ChevronRight, MessageSquarePlus, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { type FileDiff, isGenerated } from "@/lib/evidence/change/diff";
import type { TaskDiff } from "@/lib/views/tasks/views";
import { describeChange } from "./file-words";

export const FILE_HEADER_HEIGHT = 36;

interface FileHeaderProps {
  file: FileDiff;
  diff: TaskDiff;
  folded: boolean;
  viewed: boolean;
  onFold: (folded: boolean) => void;
  onViewed: (viewed: boolean) => void;
  /** Left out where no comment can be made. */
  onComment?: () => void;
}

export function FileHeader({ file, diff, folded, viewed, onFold, onViewed, onComment }: FileHeaderProps): ReactNode {
  const { path } = file;
  const notes = [...describeChange(file), ...(isGenerated(path) ? ["generated"] : [])].join(", ");
  return (
    <div
      data-diff={path}
      style={{ height: FILE_HEADER_HEIGHT }}
      className="flex items-center gap-2 border-y bg-canvas pr-3 pl-2 font-sans text-xs text-ink"
    >
      <button
        aria-expanded={!folded}
        title={notes ? `${path}: ${notes}` : path}
        onClick={() => onFold(!folded)}
        className="flex h-7 min-w-0 flex-1 items-center gap-2 rounded text-left"
      >
        <ChevronRight className={clsx("text-muted transition-transform", !folded && "rotate-90")} />
        <code className="truncate text-xs font-semibold">{path}</code>{" "}
        <span className="shrink-100 truncate text-muted">{notes}</span>
      </button>
      {diff.forbidden.includes(path) && <Badge tone="fail" icon={OctagonX} label="Forbidden path" />}
      {diff.unattributed.includes(path) && (
        <Badge tone="outline" label="Unattributed" title="Changed while this task was open. Nothing shows by whom" />
      )}
      <LineCounts {...file} />
      {onComment && (
        <Button
          variant="quiet"
          size="icon"
          aria-label={`Comment on ${path}`}
          title="Comment on a line"
          onClick={onComment}
        >
          <MessageSquarePlus />
        </Button>
      )}
      <label className="flex h-6 shrink-0 cursor-pointer items-center gap-1.5 text-muted">
        <input
          type="checkbox"
          checked={viewed}
          onChange={(event) => onViewed(event.target.checked)}
          className="accent-accent"
        />
        Viewed
      </label>
    </div>
  );
}

export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="flex shrink-0 gap-1.5 font-mono text-2xs tabular-nums empty:hidden">
      {added > 0 && <span className="text-code-green">+{added.toLocaleString("en")}</span>}
      {removed > 0 && <span className="text-code-red">−{removed.toLocaleString("en")}</span>}
    </span>
  );
}
