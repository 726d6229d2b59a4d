import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { Board } from "@/components/board/board";
import { FirstRun } from "@/components/first-run/first-run";
import { NeedsYou } from "@/components/needs-you/needs-you";
import { AgentsOverview } from "@/components/seats/agents-overview";
import { SeatsPanel } from "@/components/seats/seats-panel";
import { useMoment } from "@/components/store/moment";
import { useSelection } from "@/components/store/use-selection";
import { NoTask } from "@/components/task/no-task";
import { TaskPanel } from "@/components/task/task-panel";
import { EmptyState } from "@/components/ui/empty-state";
import { AboveStream, Columns } from "./panes";

export function MainScreen(): ReactNode {
  const { selection, card, select } = useSelection();

  return (
    <>
      <NeedsYou />
      <FirstRun />
      <AboveStream task={card?.name ?? null}>
        {card || selection ? (
          <Columns
            seats={<SeatsPanel />}
            board={<Board selected={card} onSelect={select} />}
            task={
              card ? (
                <TaskPanel key={selection?.file ?? card.name} card={card} />
              ) : (
                selection && <Absent wanted={selection.task} />
              )
            }
          />
        ) : (
          <AgentsOverview />
        )}
      </AboveStream>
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
