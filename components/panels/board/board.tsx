import { ListFilter } from "lucide-react";
import { useMemo, useRef, type ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import type { Select } from "@/components/store/use-selection";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { buildColumns } from "@/lib/views/board/columns";
import { narrows, filterScope } from "@/lib/views/board/filter";
import type { TaskCard } from "@/lib/views/tasks/views";
import { StageColumns } from "./columns";
import { TaskList } from "./task-list";
import { Toolbar } from "./toolbar";
import { useBoardKeys } from "./use-board-keys";
import { resetFilters, useBoardView } from "./use-board-view";

interface BoardProps {
  selected: TaskCard | null;
  onSelect: Select;
}

export function Board({ selected, onSelect }: BoardProps): ReactNode {
  const cards = useWorkspace((state) => state.tasks);
  const unread = useWorkspace((state) => state.info.unread);
  const board = useRef<HTMLElement>(null);
  const view = useBoardView(cards);
  const { layout, filter, order, shown, inScope } = view;
  const columns = useMemo(
    () => buildColumns(shown, inScope, filterScope(filter).stages, filter.show ? undefined : unread),
    [shown, inScope, filter, unread],
  );
  useBoardKeys(board, layout === "list" ? [shown] : columns.map((column) => column.cards), selected, onSelect);

  const filtered = narrows(filter);
  return (
    <section ref={board} aria-label="Board" className="relative flex min-h-0 min-w-0 flex-1 flex-col">
      <Toolbar cards={cards} unread={unread} view={view} />
      {shown.length === 0 && (filtered || filter.show) ? (
        <EmptyState icon={ListFilter} title={filtered ? "No task matches these filters" : "No tasks here"}>
          <Button onClick={resetFilters}>Show all tasks</Button>
        </EmptyState>
      ) : layout === "list" ? (
        <TaskList cards={shown} order={order} selected={selected} onSelect={onSelect} />
      ) : (
        <StageColumns columns={columns} filtered={filtered} selected={selected} onSelect={onSelect} />
      )}
      {unread && (
        <output className="px-4 py-1 text-xs text-muted">
          Still reading earlier tasks. Filters{unread.inbox ? ", Needs you" : ""} and problems do not cover them yet.
        </output>
      )}
    </section>
  );
}
