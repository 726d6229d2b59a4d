import { useDraggable, useDroppable } from "@dnd-kit/core";
import clsx from "clsx";
import type { ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { useMoment } from "@/components/store/moment";
import { STAGE_LOOKS } from "@/components/task/looks";
import { VirtualList } from "@/components/ui/virtual-list";
import type { StageColumn } from "@/lib/board/columns";
import { BOARD_STAGES } from "@/lib/fcop/envelope";
import type { TaskCard } from "@/lib/workspace/views";
import { Card } from "./card";
import { ArchiveTray, Dragging } from "./dragging";

interface Shared {
  filtered: boolean;
  selected: TaskCard | null;
  onSelect: (card: TaskCard) => void;
}

export function pathOf(card: TaskCard): string {
  return card.path;
}

export function Columns({ columns, ...shared }: Shared & { columns: readonly StageColumn[] }): ReactNode {
  const crowded = columns.length > BOARD_STAGES.length;
  return (
    <Dragging onSelect={shared.onSelect}>
      <div className="relative flex min-h-0 flex-1 overflow-x-auto px-2">
        {columns.map((column) => (
          <Column key={column.stage} column={column} crowded={crowded} {...shared} />
        ))}
      </div>
      {!columns.some(({ stage }) => stage === "archive") && <ArchiveTray />}
    </Dragging>
  );
}

function Column(props: Shared & { column: StageColumn; crowded: boolean }): ReactNode {
  const { column, crowded, filtered, selected, onSelect } = props;
  const { stage, cards, total } = column;
  const { label, icon: Icon } = STAGE_LOOKS[stage];
  const { setNodeRef, isOver } = useDroppable({ id: stage });
  const barrier = useWriteBarrier();
  const fixed = useMoment() !== null || barrier !== null;
  const empty = cards.length === 0;

  return (
    <div
      ref={setNodeRef}
      data-stage={stage}
      className={clsx(
        "flex flex-col rounded-lg",
        !empty && "min-w-32 flex-1 max-sm:min-w-44",
        empty && (crowded ? "min-w-22 shrink-0" : "min-w-32 flex-1 max-sm:min-w-22 max-sm:flex-none"),
        isOver && "bg-wash",
      )}
    >
      <div className="flex h-9 shrink-0 items-center gap-1.5 px-2">
        <Icon className="text-muted" />
        <h2 className="text-xs font-semibold whitespace-nowrap">
          {label}{" "}
          <span className="ml-0.5 font-normal text-muted tabular-nums">
            {filtered && total > 0 ? `${cards.length} of ${total}` : total}
          </span>
        </h2>
      </div>
      {empty ? (
        <p className="mx-1 mt-px rounded-lg border border-dashed py-4 text-center text-xs text-muted">None</p>
      ) : (
        <VirtualList label={label} items={cards} keyOf={pathOf} rowHeight={104} reveal={selected?.path}>
          {(card) => (
            <Draggable card={card} disabled={fixed}>
              <Card card={card} selected={card.path === selected?.path} onSelect={onSelect} />
            </Draggable>
          )}
        </VirtualList>
      )}
    </div>
  );
}

/** It adds no role and no tab stop: the task panel has the same actions for the keyboard. */
function Draggable({
  card,
  disabled,
  children,
}: {
  card: TaskCard;
  disabled: boolean;
  children: ReactNode;
}): ReactNode {
  const { setNodeRef, listeners, isDragging } = useDraggable({ id: card.path, data: { card }, disabled });
  return (
    <div ref={setNodeRef} {...listeners} className={clsx("touch-manipulation select-none", isDragging && "opacity-40")}>
      {children}
    </div>
  );
}
