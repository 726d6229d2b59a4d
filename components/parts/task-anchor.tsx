import type { ReactNode } from "react";
import { searchWith, useSearch } from "@/components/store/address";
import { Link } from "@/components/ui/link";
import { shortId } from "@/lib/fcop/names";
import type { TaskLink } from "@/lib/tasks/workspace";
import { keepingBoard } from "@/lib/views/board/filter";

/** Opens a task on the board. Reads as its number, unless it is given words. */
export function TaskAnchor({ task, children }: { task: TaskLink; children?: ReactNode }): ReactNode {
  const search = useSearch();
  return (
    <Link
      search={keepingBoard(searchWith("", "task", task.name), search)}
      title={task.id}
      className="rounded-sm font-medium text-accent hover:underline"
    >
      {children ?? shortId(task.id)}
    </Link>
  );
}
