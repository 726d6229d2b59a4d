import clsx from "clsx";
import { ArrowDown, ArrowUp, ShieldAlert, TriangleAlert } from "lucide-react";
import { memo, useRef, type ReactNode } from "react";
import { cardBadge } from "@/components/parts/looks/card";
import { acceptanceLook, STAGE_LOOKS } from "@/components/parts/looks/task";
import { useWorkspace } from "@/components/store/context";
import { Badge } from "@/components/ui/badge";
import { Age } from "@/components/ui/time";
import { VirtualList } from "@/components/ui/virtual-list";
import { count } from "@/lib/base/words";
import { shortId } from "@/lib/fcop/names";
import type { Order, SortKey } from "@/lib/views/tasks/order";
import type { TaskCard } from "@/lib/views/tasks/views";
import type { CardProps } from "./card";
import { cardKey } from "./columns";
import { setOrder } from "./use-board-view";

/** In the order they are drawn. Each width serves the heading and its cells. */
const FIELDS: Record<SortKey, { label: string; name: string; width: string }> = {
  id: { label: "No.", name: "number", width: "w-14" },
  title: { label: "Title", name: "title", width: "min-w-0 flex-1" },
  priority: { label: "Pri.", name: "priority", width: "w-8 @max-2xl:hidden" },
  seat: { label: "Seat", name: "seat", width: "w-11 @max-md:hidden @3xl:w-20" },
  stage: { label: "Stage", name: "stage", width: "w-11 @xl:w-16" },
  state: { label: "State", name: "state", width: "w-24 @md:w-34" },
  changed: { label: "Age", name: "latest change", width: "w-9 justify-end text-right @max-md:hidden" },
};

const LINE = "flex w-full items-center gap-1.5 pr-1.5 pl-3 text-left *:shrink-0 @3xl:gap-3";

interface TaskListProps {
  cards: readonly TaskCard[];
  order: Order;
  selected: TaskCard | null;
  onSelect: (card: TaskCard) => void;
}

export function TaskList({ cards, order, selected, onSelect }: TaskListProps): ReactNode {
  const Arrow = order.reversed ? ArrowUp : ArrowDown;
  const list = useRef<HTMLDivElement>(null);

  function sortBy(key: SortKey): void {
    setOrder({ key, reversed: key === order.key && !order.reversed });
    list.current?.lastElementChild?.scrollTo({ top: 0 });
  }

  return (
    <div ref={list} className="@container flex min-h-0 flex-1 flex-col">
      <div className={clsx(LINE, "h-7 shrink-0 overflow-hidden border-b [scrollbar-gutter:stable]")}>
        {Object.entries(FIELDS).map(([key, { label, name, width }]) => {
          const current = key === order.key;
          return (
            <button
              key={key}
              aria-label={`Sort by ${name}${current && order.reversed ? ", reversed" : ""}`}
              aria-pressed={current}
              onClick={() => sortBy(key as SortKey)}
              className={clsx(
                "flex h-6 items-center gap-0.5 rounded-sm text-2xs font-medium",
                width,
                !current && "text-muted hover:text-ink",
              )}
            >
              {label}
              {current && <Arrow className="size-3" />}
            </button>
          );
        })}
      </div>
      <VirtualList
        label="Tasks"
        items={cards}
        keyOf={cardKey}
        rowHeight={32}
        reveal={selected?.path}
        className="[scrollbar-gutter:stable]"
      >
        {(card) => <Row card={card} selected={card.path === selected?.path} onSelect={onSelect} />}
      </VirtualList>
    </div>
  );
}

const Row = memo(function Row({ card, selected, onSelect }: CardProps): ReactNode {
  const { label: stage, icon: StageIcon } = STAGE_LOOKS[card.stage];
  const urgent = card.priority === "P0" || card.priority === "P1";
  return (
    <div data-stage={card.stage}>
      <button
        data-task={card.id}
        data-file={card.path}
        aria-current={selected}
        onClick={() => onSelect(card)}
        className={clsx(
          LINE,
          "h-8 border-b text-2xs text-muted focus-visible:-outline-offset-2",
          selected ? "bg-accent-wash shadow-[inset_2px_0] shadow-accent" : "hover:bg-wash",
        )}
      >
        <span title={card.id} className={clsx(FIELDS.id.width, "truncate tabular-nums")}>
          {shortId(card.id)}
        </span>
        <span className={clsx(FIELDS.title.width, "flex items-center gap-1.5")}>
          <span title={card.title} className="truncate text-xs font-medium text-ink">
            {card.title}
          </span>
          {card.problems.length > 0 && (
            <TriangleAlert aria-label={count(card.problems.length, "problem")} className="size-3 text-caution" />
          )}
          {(card.acceptance === "blocked" || card.acceptance === "escalated") && (
            <span className="shrink-0">{acceptanceLook(card).label}</span>
          )}
          {card.verdict?.override && <ShieldAlert aria-label="By override" className="size-3 text-caution" />}
        </span>
        <span className={clsx(FIELDS.priority.width, urgent && "font-semibold text-ink")}>{card.priority}</span>
        <span title={card.seat} className={clsx(FIELDS.seat.width, "truncate")}>
          {card.seat}
        </span>
        <span className={clsx(FIELDS.stage.width, "flex items-center gap-1")}>
          <StageIcon className="size-3 @max-xl:hidden" />
          {stage}
        </span>
        <State card={card} />
        <span className={FIELDS.changed.width}>
          <Age since={card.changedAt} />
        </span>
      </button>
    </div>
  );
});

function State({ card }: { card: TaskCard }): ReactNode {
  const branch = useWorkspace((state) => state.info.landsOn);
  const badge = cardBadge(card, branch);
  return <span className={clsx(FIELDS.state.width, "flex")}>{badge && <Badge {...badge} />}</span>;
}
