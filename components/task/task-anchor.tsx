import type { ReactNode } from "react";
import { searchWith } from "@/components/store/address";
import { Link } from "@/components/ui/link";
import { shortId } from "@/lib/fcop/names";
import type { TaskLink } from "@/lib/workspace/views";

/** Opens a task on the board. Reads as its number, unless it is given words. */
export function TaskAnchor({ task, children }: { task: TaskLink; children?: ReactNode }): ReactNode {
  return (
    <Link
      search={searchWith("", "task", task.name)}
      title={task.id}
      className="rounded-sm font-medium text-accent hover:underline"
    >
      {children ?? shortId(task.id)}
    </Link>
  );
}
