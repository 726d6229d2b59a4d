import { useRef, useState, type ReactNode } from "react";
import { JudgeBar } from "@/components/judgments/judge-bar";
import { TaskProblems } from "@/components/problems/task-problems";
import { useQuery } from "@/components/store/use-query";
import { RefusalNote } from "@/components/ui/callout";
import type { TaskCard } from "@/lib/workspace/views";
import { senderOf } from "./looks";
import { Standing } from "./standing";
import { TaskTabs, type TaskTab } from "./task-tabs";

export function TaskPanel({ card }: { card: TaskCard }): ReactNode {
  const { result: detail, refusal } = useQuery("task show", { task: card.path }, card.revision);
  const [tab, setTab] = useState<TaskTab>("evidence");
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
              <span>
                {senderOf(task)} → {task.seat}
              </span>
              <span>{task.priority}</span>
              {task.parent && <span className="wrap-anywhere">part of {task.parent}</span>}
            </p>
            <h2 className="mt-0.5 text-lg leading-snug font-semibold tracking-tight wrap-anywhere">{task.title}</h2>
          </div>
          <RefusalNote refusal={refusal} />
          <TaskProblems task={task} />
          <Standing task={task} />
        </div>
        {detail && <TaskTabs ref={tabs} detail={detail} tab={tab} onChange={setTab} />}
      </div>
      {detail && <JudgeBar detail={detail} onOpen={bringEvidenceIntoView} />}
    </section>
  );
}
