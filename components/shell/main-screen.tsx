import { useMemo, type ReactNode } from "react";
import { ActivityPanel } from "@/components/activity/activity-panel";
import { Board } from "@/components/board/board";
import { SeatsPanel } from "@/components/seats/seats-panel";
import { useWorkspace } from "@/components/store/context";
import { useSelection } from "@/components/store/use-selection";
import { NoTask } from "@/components/task/no-task";
import { TaskPanel } from "@/components/task/task-panel";

export function MainScreen(): ReactNode {
  const tasks = useWorkspace((state) => state.tasks);
  const cards = useMemo(() => Object.values(tasks), [tasks]);
  const { selection, card, select } = useSelection(cards);

  return (
    <div className="grid min-h-0 flex-1 grid-cols-1 lg:grid-cols-[minmax(33rem,11fr)_minmax(0,13fr)] lg:grid-rows-[minmax(0,1fr)_clamp(9rem,24vh,20rem)]">
      <div className="flex min-h-0 flex-col bg-canvas max-lg:h-144 max-lg:border-b lg:border-r">
        <SeatsPanel />
        <Board cards={cards} selected={card} onSelect={select} />
      </div>
      {card ? (
        <TaskPanel key={selection?.file ?? card.name} card={card} />
      ) : (
        <NoTask wanted={selection?.task ?? null} />
      )}
      <ActivityPanel task={card?.name ?? null} className="col-span-full border-t max-lg:h-72" />
    </div>
  );
}
