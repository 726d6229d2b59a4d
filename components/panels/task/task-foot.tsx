import type { ReactNode } from "react";
import { RunChecksButton } from "@/components/panels/checks/run-checks-button";
import { RunConsole } from "@/components/panels/checks/run-console";
import { JudgeBar } from "@/components/panels/judgments/judge-bar";
import { LastDecision } from "@/components/panels/judgments/move-on";
import type { TaskCard, TaskDetail } from "@/lib/views/tasks/views";
import { LandingBar } from "./landing-bar";

interface TaskFootProps {
  card: TaskCard;
  detail: TaskDetail;
  inReview?: boolean;
  onOpenForm?: () => void;
}

/** What can be done about a task. */
export function TaskFoot({ card, detail, inReview = false, onOpenForm }: TaskFootProps): ReactNode {
  return (
    <>
      <LastDecision />
      <RunConsole task={card.name} />
      <LandingBar card={card} detail={detail} inReview={inReview} />
      <JudgeBar detail={detail} inReview={inReview} onOpen={onOpenForm}>
        <RunChecksButton detail={detail} />
      </JudgeBar>
    </>
  );
}
