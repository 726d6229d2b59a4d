import { FileDiff } from "lucide-react";
import { memo, useDeferredValue, useRef, type ReactNode } from "react";
import { routeLabel } from "@/components/parts/looks/task";
import { ProblemText } from "@/components/parts/problem-text";
import { ReviewLink } from "@/components/parts/review-link";
import { SenderMismatch } from "@/components/parts/sender-mismatch";
import { navigate, useChoice } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { searchForReview } from "@/components/store/review";
import { RefusalNote, Callout } from "@/components/ui/callout";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { TaskCard, Task } from "@/lib/views/tasks/views";
import { AcceptanceNote } from "./acceptance-note";
import { Branches } from "./branches";
import { Family } from "./family";
import { Relations } from "./relations";
import { TaskFoot } from "./task-foot";
import { TaskStatus } from "./task-status";
import { TASK_TABS, TaskTabs } from "./task-tabs";
import { useTaskDetail } from "./use-task-detail";

/** The board draws a changed card first. */
export function TaskPanel({ card }: { card: TaskCard }): ReactNode {
  return <Panel card={useDeferredValue(card)} />;
}

const Panel = memo(function Panel({ card }: { card: TaskCard }): ReactNode {
  const { result: detail, refusal } = useTaskDetail(card);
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
        <div className="space-y-2 px-5 pt-2.5">
          <div className="flex items-start gap-3">
            <div className="min-w-0 flex-1">
              <p className="flex flex-wrap gap-x-3 text-xs text-muted">
                <code title={task.path} className="wrap-anywhere">
                  {task.id}
                </code>
                <span>{routeLabel(task)}</span>
                <span>{task.priority}</span>
                {(task.attempt ?? 0) > 0 && <span>Attempt {task.attempt}</span>}
              </p>
              <h2
                title={task.title}
                className="line-clamp-2 text-base leading-snug font-semibold tracking-tight wrap-anywhere"
              >
                {task.title}
              </h2>
            </div>
            {task.stage !== "inbox" && <ReviewButton />}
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
      {detail && <TaskFoot card={card} detail={detail} onOpenForm={bringEvidenceIntoView} />}
    </section>
  );
});

function ReviewButton(): ReactNode {
  useShortcut("D", () => navigate("pushState", searchForReview(location.search, "all")));
  return (
    <ReviewLink
      scope="all"
      aria-keyshortcuts="D"
      className="mt-0.5 flex h-8 shrink-0 items-center gap-1.5 rounded-md bg-ink px-3 font-medium text-surface hover:opacity-85"
    >
      <FileDiff />
      Review
      <kbd aria-hidden className="rounded-sm bg-current/15 px-1 font-sans text-2xs font-normal pointer-coarse:hidden">
        D
      </kbd>
    </ReviewLink>
  );
}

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
