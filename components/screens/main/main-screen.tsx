import type { ReactNode } from "react";
import { Board } from "@/components/panels/board/board";
import { FirstRun } from "@/components/panels/first-run/first-run";
import { NeedsYou } from "@/components/panels/needs-you/needs-you";
import { AgentsOverview } from "@/components/panels/seats/agents-overview";
import { SeatsPanel } from "@/components/panels/seats/seats-panel";
import { NoTask } from "@/components/panels/task/no-task";
import { TaskPanel } from "@/components/panels/task/task-panel";
import { useSelection } from "@/components/store/use-selection";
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
                selection && <NoTask wanted={selection.task} />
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
