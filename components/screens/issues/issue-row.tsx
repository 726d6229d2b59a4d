import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Age } from "@/components/ui/time";
import { shortId } from "@/lib/fcop/names";
import type { Issue } from "@/lib/views/tasks/views";
import { severityLook } from "./looks";

export function IssueRow({ issue, search, selected }: { issue: Issue; search: string; selected: boolean }): ReactNode {
  return (
    <Link
      search={search}
      data-issue={issue.id}
      aria-current={selected || undefined}
      className="block space-y-0.5 border-b border-l-2 border-l-transparent px-3.5 py-2 -outline-offset-2 hover:bg-wash aria-[current]:border-l-accent aria-[current]:bg-accent-wash"
    >
      <span className="flex items-center justify-between gap-3">
        <span className="truncate font-medium">{issue.title}</span>
        <Badge {...severityLook(issue)} />
      </span>
      <span className="flex gap-2 text-xs text-muted">
        <code>{shortId(issue.id)}</code>
        <span className="flex-1 truncate">
          {issue.sender}
          {issue.task && `, on task ${shortId(issue.task)}`}
        </span>
        <Age since={issue.at} />
      </span>
    </Link>
  );
}
