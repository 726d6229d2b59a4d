import type { ReactNode } from "react";
import { Board } from "@/components/panels/board/board";
import { FirstRun } from "@/components/panels/first-run/first-run";
import { NeedsYou } from "@/components/panels/needs-you/needs-you";
import { ReviewScreen } from "@/components/panels/review/review-screen";
import { AgentsOverview } from "@/components/panels/seats/agents-overview";
import { NoTask } from "@/components/panels/task/no-task";
import { TaskPanel } from "@/components/panels/task/task-panel";
import { useParameter } from "@/components/store/address";
import { REVIEW } from "@/components/store/review";
import { useSelection } from "@/components/store/use-selection";
import { AboveStream, Panes } from "./panes";

export function MainScreen(): ReactNode {
  const { selection, card, select } = useSelection();
  const scope = useParameter(REVIEW);
  if (card && scope !== null) return <ReviewScreen key={selection?.file ?? card.name} card={card} scope={scope} />;

  if (!card && !selection) {
    return (
      <>
        <NeedsYou />
        <FirstRun />
        <AboveStream task={null}>
          <AgentsOverview />
        </AboveStream>
      </>
    );
  }
  return (
    <Panes selected={card?.name ?? null} board={<Board selected={card} onSelect={select} />}>
      {card ? (
        <TaskPanel key={selection?.file ?? card.name} card={card} />
      ) : (
        selection && <NoTask wanted={selection.task} />
      )}
    </Panes>
  );
}
