import { Hourglass } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { ActivityPanel } from "@/components/activity/activity-panel";
import { Board } from "@/components/board/board";
import { FirstRun } from "@/components/first-run/first-run";
import { NeedsYou } from "@/components/needs-you/needs-you";
import { AgentsOverview } from "@/components/seats/agents-overview";
import { SeatsPanel } from "@/components/seats/seats-panel";
import { useWorkspace } from "@/components/store/context";
import { useMoment } from "@/components/store/moment";
import { useSelection } from "@/components/store/use-selection";
import { NoTask } from "@/components/task/no-task";
import { TaskPanel } from "@/components/task/task-panel";
import { EmptyState } from "@/components/ui/empty-state";

export function MainScreen(): ReactNode {
  const tasks = useWorkspace((state) => state.tasks);
  const cards = useMemo(() => Object.values(tasks), [tasks]);
  const { selection, card, select } = useSelection(cards);

  return (
    <>
      <NeedsYou />
      <FirstRun />
      {card || selection ? (
        <div className="grid min-h-0 flex-1 grid-cols-1 lg:grid-cols-[minmax(33rem,11fr)_minmax(0,13fr)] lg:grid-rows-1 xl:grid-cols-[minmax(46.25rem,1fr)_minmax(0,1fr)]">
          <div className="flex min-h-0 bg-canvas max-xl:flex-col max-lg:h-160 max-lg:border-b lg:border-r">
            <SeatsPanel />
            <Board cards={cards} selected={card} onSelect={select} />
          </div>
          {card ? (
            <TaskPanel key={selection?.file ?? card.name} card={card} />
          ) : (
            selection && <Absent wanted={selection.task} />
          )}
        </div>
      ) : (
        <AgentsOverview />
      )}
      <ActivityPanel task={card?.name ?? null} />
    </>
  );
}

function Absent({ wanted }: { wanted: string }): ReactNode {
  if (!useMoment()) return <NoTask wanted={wanted} />;
  return (
    <EmptyState icon={Hourglass} title="No such task yet">
      <p className="wrap-anywhere">
        <code>{wanted}</code> did not exist at this moment.
      </p>
    </EmptyState>
  );
}
