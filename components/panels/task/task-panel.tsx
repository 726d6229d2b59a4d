import { memo, useDeferredValue, useMemo, useRef, type ReactNode } from "react";
import { RunChecksButton } from "@/components/panels/checks/run-checks-button";
import { RunConsole } from "@/components/panels/checks/run-console";
import { JudgeBar } from "@/components/panels/judgments/judge-bar";
import { routeLabel } from "@/components/parts/looks/task";
import { ProblemText } from "@/components/parts/problem-text";
import { SenderMismatch } from "@/components/parts/sender-mismatch";
import { useChoice } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { useQuery } from "@/components/store/use-query";
import { RefusalNote, Callout } from "@/components/ui/callout";
import type { TaskCard, Task } from "@/lib/views/tasks/views";
import { AcceptanceNote } from "./acceptance-note";
import { Branches } from "./branches";
import { Family } from "./family";
import { LandingBar } from "./landing-bar";
import { Relations } from "./relations";
import { TaskStatus } from "./task-status";
import { TASK_TABS, TaskTabs } from "./task-tabs";

/** The board draws a changed card first. */
export function TaskPanel({ card }: { card: TaskCard }): ReactNode {
  return <Panel card={useDeferredValue(card)} />;
}

const Panel = memo(function Panel({ card }: { card: TaskCard }): ReactNode {
  const { result, refusal } = useQuery("task show", { task: card.path }, card.revision);
  // These change without a new revision.
  const { title, priority, changedAt } = card;
  const detail = useMemo(
    () => result && { ...result, title, priority, changedAt },
    [result, title, priority, changedAt],
  );
  const [tab, setTab] = useChoice("tab", TASK_TABS);
  const tabs = useRef<HTMLDivElement>(null);
  const task = detail ?? card;

  function bringEvidenceIntoView(): void {
    setTab("evidence");
    // By the next frame the form has taken its room.
    requestAnimationFrame(() => tabs.current?.scrollIntoView({ block: "nearest" }));
  }

  return (
    <section aria-label="Task" className="@container flex min-h-0 flex-col">
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="space-y-2.5 px-5 pt-3">
          <div>
            <p className="flex flex-wrap gap-x-3 text-xs text-muted">
              <code title={task.path} className="wrap-anywhere">
                {task.id}
              </code>
              <span>{routeLabel(task)}</span>
              <span>{task.priority}</span>
              {(task.attempt ?? 0) > 0 && <span>Attempt {task.attempt}</span>}
            </p>
            <h2 className="mt-0.5 text-lg leading-snug font-semibold tracking-tight wrap-anywhere">{task.title}</h2>
          </div>
          <Family task={task} />
          {detail?.family && <Branches family={detail.family} current={detail.id} />}
          {detail && <Relations detail={detail} />}
          <RefusalNote refusal={refusal} />
          <TaskProblems task={task} />
          <SenderMismatch path={task.path} />
          {detail && <AcceptanceNote detail={detail} />}
          <TaskStatus task={task} />
        </div>
        {detail && <TaskTabs ref={tabs} detail={detail} revision={card.revision} tab={tab} onChange={setTab} />}
      </div>
      <RunConsole task={task.name} />
      {detail && <LandingBar card={card} detail={detail} />}
      {detail && (
        <JudgeBar detail={detail} onOpen={bringEvidenceIntoView}>
          <RunChecksButton detail={detail} />
        </JudgeBar>
      )}
    </section>
  );
});

function TaskProblems({ task }: { task: Task }): ReactNode {
  const problems = useWorkspace((state) => state.problems);
  return task.problems.map((cause) => {
    const sameCause = problems.filter((problem) => problem.cause === cause);
    const problem = sameCause.find(({ path }) => path === task.path) ?? sameCause[0];
    return (
      <Callout key={cause} tone="caution">
        {problem ? <ProblemText problem={problem} /> : cause}
      </Callout>
    );
  });
}
