import { useDraggable, useDroppable } from "@dnd-kit/core";
import clsx from "clsx";
import { memo, useEffect, useRef, type ReactNode } from "react";
import { shallow } from "zustand/shallow";
import { Archive, GitMerge } from "lucide-react";
import { STAGE_LOOKS } from "@/components/parts/looks/task";
import { useWorkspace, useWriteBarrier } from "@/components/store/context";
import { useMoment } from "@/components/store/moment";
import { Total } from "@/components/ui/heading";
import { VirtualList } from "@/components/ui/virtual-list";
import type { StageColumn } from "@/lib/views/board/columns";
import type { TaskCard } from "@/lib/views/tasks/views";
import { Card, type CardProps } from "./card";
import { ArchiveTray, Dragging } from "./dragging";

/** With more columns of cards than this, a narrow board has no room for the Archive. */
const ROOM_FOR = 2;

interface Shared {
  filtered: boolean;
  selected: TaskCard | null;
  onSelect: (card: TaskCard) => void;
}

export function cardKey(card: TaskCard): string {
  return card.path;
}

export function StageColumns({ columns, ...shared }: Shared & { columns: readonly StageColumn[] }): ReactNode {
  const inArchive = shared.selected?.stage === "archive";
  const foldsArchive = !inArchive && !shared.filtered && columns.filter(({ total }) => total > 0).length > ROOM_FOR;
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (inArchive) scroller.current?.scrollTo({ left: scroller.current.scrollWidth });
  }, [inArchive]);

  return (
    <Dragging onSelect={shared.onSelect}>
      <div ref={scroller} className="@container/columns relative flex min-h-0 flex-1 overflow-x-auto px-1.25">
        {columns.map((column) => (
          <Column key={column.stage} {...column} folds={foldsArchive && column.stage === "archive"} {...shared} />
        ))}
      </div>
      {!columns.some(({ stage }) => stage === "archive") && <ArchiveTray />}
    </Dragging>
  );
}

interface ColumnProps extends Shared, StageColumn {
  /** It gives way to a slim button while the board is narrow. */
  folds: boolean;
}

/** A column's cards are gathered anew with every change, though most changes are to another column. */
function isSameColumn({ cards: before, ...was }: ColumnProps, { cards: after, ...is }: ColumnProps): boolean {
  return shallow(was, is) && before.length === after.length && before.every((card, index) => card === after[index]);
}

const Column = memo(function Column(props: ColumnProps): ReactNode {
  const { stage, cards, total, folds, filtered, selected, onSelect } = props;
  const { label } = STAGE_LOOKS[stage];
  const { setNodeRef, isOver } = useDroppable({ id: stage });
  const barrier = useWriteBarrier();
  const fixed = useMoment() !== null || barrier !== null;
  const [first] = cards;
  const empty = !first;
  const folded = folds && !empty;
  const unlessFolded = folded ? "@max-2xl/columns:hidden" : undefined;

  return (
    <div
      ref={setNodeRef}
      data-stage={stage}
      className={clsx(
        "flex flex-col rounded-lg",
        !empty && "min-w-0 basis-0 max-sm:min-w-43 sm:min-w-28",
        // Most is said about the work that is under way.
        !empty && (stage === "active" ? "grow-3" : "grow-2"),
        folded && "@max-2xl/columns:min-w-8! @max-2xl/columns:flex-none",
        empty && "min-w-20 shrink-0 grow-[0.25]",
        isOver && "bg-wash",
      )}
    >
      {folded && <FoldedArchive total={total} onOpen={() => onSelect(first)} />}
      <div className={clsx("flex h-7 shrink-0 items-center gap-2 px-1.5", unlessFolded)}>
        <h2 className="text-xs font-semibold whitespace-nowrap">
          {label}
          <Total value={filtered && total > 0 ? `${cards.length} of ${total}` : total} />
        </h2>
        {stage === "done" && <LandingBranch />}
      </div>
      {empty ? (
        <p className="mx-0.75 mt-px rounded-lg border border-dashed py-3 text-center text-xs text-muted">None</p>
      ) : (
        <VirtualList
          label={label}
          items={cards}
          keyOf={cardKey}
          rowHeight={84}
          reveal={selected?.path}
          className={unlessFolded}
        >
          {(card) => (
            <DraggableCard card={card} disabled={fixed} selected={card.path === selected?.path} onSelect={onSelect} />
          )}
        </VirtualList>
      )}
    </div>
  );
}, isSameColumn);

function LandingBranch(): ReactNode {
  const branch = useWorkspace((state) => state.info.landsOn);
  if (!branch) return null;
  return (
    <span
      title={`Work lands on ${branch}`}
      className="ml-auto flex max-w-28 min-w-0 items-center gap-1 text-2xs text-muted"
    >
      <GitMerge className="size-3" />
      <span className="sr-only">Lands on </span>
      <span className="truncate">{branch}</span>
    </span>
  );
}

/** It adds no role and no tab stop: the task panel has the same actions for the keyboard. */
const DraggableCard = memo(function DraggableCard(props: CardProps & { disabled: boolean }): ReactNode {
  const { card, disabled, selected, onSelect } = props;
  const { setNodeRef, listeners, isDragging } = useDraggable({ id: card.path, data: { card }, disabled });
  return (
    <div ref={setNodeRef} {...listeners} className={clsx("touch-manipulation select-none", isDragging && "opacity-40")}>
      <Card card={card} selected={selected} onSelect={onSelect} />
    </div>
  );
});

/** Stands in for the Archive column on a board that is too narrow for five. */
function FoldedArchive({ total, onOpen }: { total: number; onOpen: () => void }): ReactNode {
  return (
    <button
      title="Show the archived tasks"
      onClick={onOpen}
      className="mb-1.5 flex flex-1 items-center gap-1.5 rounded-lg pt-2 text-xs -outline-offset-2 [writing-mode:vertical-rl] hover:bg-wash @2xl/columns:hidden"
    >
      <Archive className="text-muted" />
      <span className="font-semibold">Archive</span> <span className="text-muted tabular-nums">{total}</span>
    </button>
  );
}
