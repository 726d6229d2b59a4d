import clsx from "clsx";
import { Mail, ShieldAlert } from "lucide-react";
import type { ReactNode } from "react";
import { searchWith, useSearch } from "@/components/store/address";
import { Badge } from "@/components/ui/badge";
import { Total } from "@/components/ui/heading";
import { Link } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import { count, listed } from "@/lib/base/words";
import type { Thread } from "@/lib/sharing/handoffs/handoff";
import { isPartlyWithheld, seatsYetToRead } from "@/lib/sharing/handoffs/threads";

const GROUPS = [
  ["LIVE", "Live"],
  ["CLOSED", "Closed"],
] as const;

export function ThreadList({ threads, selected }: { threads: Thread[]; selected: string }): ReactNode {
  return (
    <nav aria-label="Threads" className="min-h-0 overflow-y-auto">
      {GROUPS.map(([status, label]) => {
        const group = threads.filter((thread) => thread.status === status);
        return (
          <div key={status}>
            <h3 className="px-4 pt-3 pb-1.5 text-xs font-semibold">
              {label}
              <Total value={group.length} />
            </h3>
            <ul aria-label={label}>
              {group.map((thread) => (
                <ThreadRow key={thread.id} thread={thread} isSelected={thread.id === selected} />
              ))}
            </ul>
          </div>
        );
      })}
    </nav>
  );
}

function ThreadRow({ thread, isSelected }: { thread: Thread; isSelected: boolean }): ReactNode {
  const unread = seatsYetToRead(thread);
  return (
    <li>
      <Link
        search={searchWith(useSearch(), "thread", thread.id)}
        aria-current={isSelected}
        className={clsx(
          "block space-y-1 border-l-2 py-2 pr-4 pl-3.5 -outline-offset-2",
          isSelected ? "border-accent bg-accent-wash" : "border-transparent hover:bg-wash",
        )}
      >
        <span className="line-clamp-2 font-medium wrap-anywhere">{thread.topic}</span>
        <span className="flex justify-between gap-2 text-xs text-muted">
          <span className="truncate">
            {thread.parties.join(", ")} · {count(thread.handoffs.length, "handoff")}
          </span>
          <Time at={thread.latestAt} />
        </span>
        <span className="flex flex-wrap gap-1 empty:hidden">
          {unread.length > 0 && <Badge tone="outline" icon={Mail} label={`Unread by ${listed(unread)}`} />}
          {isPartlyWithheld(thread) && <Badge tone="caution" icon={ShieldAlert} label="Withheld" />}
        </span>
      </Link>
    </li>
  );
}
