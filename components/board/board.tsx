import clsx from "clsx";
import { useMemo, type ReactNode } from "react";
import { STAGE_LOOKS } from "@/components/task/looks";
import { Heading } from "@/components/ui/heading";
import { VirtualList } from "@/components/ui/virtual-list";
import { BOARD_STAGES } from "@/lib/fcop/envelope";
import type { TaskCard } from "@/lib/workspace/views";
import { Card } from "./card";
import { columnsOf } from "./columns";

interface BoardProps {
  cards: readonly TaskCard[];
  selected: TaskCard | null;
  onSelect: (card: TaskCard) => void;
}

function pathOf(card: TaskCard): string {
  return card.path;
}

export function Board({ cards, selected, onSelect }: BoardProps): ReactNode {
  const columns = useMemo(() => columnsOf(cards), [cards]);
  const crowded = columns.length > BOARD_STAGES.length;

  return (
    <section aria-label="Board" className="flex min-h-0 flex-1 overflow-x-auto px-2">
      {columns.map(({ stage, cards: inStage }) => {
        const { label, icon: Icon } = STAGE_LOOKS[stage];
        const empty = inStage.length === 0;
        return (
          <div
            key={stage}
            data-stage={stage}
            className={clsx("flex flex-col", empty && crowded ? "w-22 shrink-0" : "min-w-32 flex-1")}
          >
            <div className="flex h-9 shrink-0 items-center gap-1.5 pl-2">
              <Icon className="text-muted" />
              <Heading total={inStage.length}>{label}</Heading>
            </div>
            {empty ? (
              <p className="mx-1 mt-px rounded-lg border border-dashed py-4 text-center text-xs text-muted">None</p>
            ) : (
              <VirtualList label={label} items={inStage} keyOf={pathOf} rowHeight={104} reveal={selected?.path}>
                {(card) => <Card card={card} selected={card.path === selected?.path} onSelect={onSelect} />}
              </VirtualList>
            )}
          </div>
        );
      })}
    </section>
  );
}
