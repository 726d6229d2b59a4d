import clsx from "clsx";
import type { ReactNode } from "react";
import { Decision } from "@/components/panels/judgments/decision";
import { judgmentBorder } from "@/components/parts/looks/judgment";
import { TaskAnchor } from "@/components/parts/task-anchor";
import { PAGE_WIDTH } from "@/components/ui/screen";
import { shortId } from "@/lib/fcop/names";
import type { Judgment } from "@/lib/judgments/judgment";
import { passedThenChanged } from "./filters";
import { ThenAndNow } from "./then-and-now";

export function JudgmentRow({ judgment, isComparing }: { judgment: Judgment; isComparing: boolean }): ReactNode {
  const { task, record, now } = judgment;
  return (
    <div className={clsx(PAGE_WIDTH, "pt-3")}>
      <article
        data-judgment={judgment.action ?? judgment.decision}
        data-judge={judgment.judge}
        className={clsx(
          "grid grid-cols-1 rounded-lg border md:grid-cols-[minmax(0,1fr)_minmax(0,2fr)]",
          judgmentBorder(judgment) ?? "bg-surface",
        )}
      >
        <div className="space-y-2 p-3 max-md:border-b md:border-r">
          <h3 className="wrap-anywhere">
            {task ? (
              <TaskAnchor task={task}>
                <span className="mr-1 text-muted tabular-nums">{shortId(task.id)}</span> {task.title}
              </TaskAnchor>
            ) : (
              <span className="text-muted">Names no task in this workspace</span>
            )}
          </h3>
          <Decision judgment={judgment} />
        </div>
        <div className="p-3">
          {record ? (
            <ThenAndNow seen={record.rows} now={now} isComparing={isComparing} alarming={passedThenChanged(judgment)} />
          ) : (
            <p className="text-xs text-muted">It does not record which facts its judge saw.</p>
          )}
        </div>
      </article>
    </div>
  );
}
