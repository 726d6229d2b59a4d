import { Tabs } from "radix-ui";
import type { ReactNode, Ref } from "react";
import { ChecksPane } from "@/components/panels/checks/checks-pane";
import { CommitList } from "@/components/panels/diff/commit-list";
import { EvidencePane } from "@/components/panels/evidence/evidence-pane";
import { JudgmentsPane } from "@/components/panels/judgments/judgments-pane";
import { Total } from "@/components/ui/heading";
import { Markdown } from "@/components/ui/markdown";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { Attempts } from "./attempts";
import { Reports } from "./reports";
import { TaskTimeline } from "./timeline";

export const TASK_TABS = ["evidence", "task", "reports", "diff", "timeline"] as const;
type TaskTab = (typeof TASK_TABS)[number];

interface TaskTabsProps {
  ref: Ref<HTMLDivElement>;
  detail: TaskDetail;
  /** Changes whenever what the tabs show may have. */
  revision: string;
  tab: TaskTab;
  onChange: (tab: TaskTab) => void;
}

export function TaskTabs({ ref, detail, revision, tab, onChange }: TaskTabsProps): ReactNode {
  return (
    <Tabs.Root ref={ref} value={tab} onValueChange={(value) => onChange(value as TaskTab)}>
      <Tabs.List aria-label="About this task" className="sticky top-0 z-1 mt-1 flex gap-5 border-b bg-surface px-5">
        <Trigger value="evidence">Evidence</Trigger>
        <Trigger value="task">Task</Trigger>
        <Trigger value="reports">
          Reports
          <Total value={detail.reportFiles.length} />
        </Trigger>
        <Trigger value="diff">Commits</Trigger>
        <Trigger value="timeline">Timeline</Trigger>
      </Tabs.List>
      <Tabs.Content value="evidence" className="px-5 py-3">
        <div className="grid grid-cols-1 items-start gap-4 @2xl:grid-cols-[minmax(0,1fr)_minmax(0,30%)] @2xl:grid-rows-[auto_1fr]">
          <EvidencePane evidence={detail.evidence} />
          <div className="@2xl:row-span-2">
            <JudgmentsPane judgments={detail.judgments} rowsNow={detail.rowsNow} />
          </div>
          <ChecksPane detail={detail} />
        </div>
      </Tabs.Content>
      <Tabs.Content value="task" className="space-y-3 px-5 py-3">
        <code className="block text-2xs wrap-anywhere text-muted">{detail.path}</code>
        {detail.body.trim() ? <Markdown text={detail.body} /> : <p className="text-muted">This task has no text.</p>}
      </Tabs.Content>
      <Tabs.Content value="reports" className="px-5 py-3">
        {detail.attempts?.length ? (
          <Attempts attempts={detail.attempts} reports={detail.reportFiles} />
        ) : (
          <Reports reports={detail.reportFiles} />
        )}
      </Tabs.Content>
      <Tabs.Content value="diff" className="px-5 py-3">
        <CommitList task={detail.path} delivered={detail.delivered} revision={revision} />
      </Tabs.Content>
      <Tabs.Content value="timeline" className="px-5 py-3">
        <TaskTimeline task={detail} revision={revision} />
      </Tabs.Content>
    </Tabs.Root>
  );
}

function Trigger({ value, children }: { value: TaskTab; children: ReactNode }): ReactNode {
  return (
    <Tabs.Trigger
      value={value}
      className="-mb-px h-9 border-b-2 border-transparent font-medium text-muted hover:text-ink aria-selected:border-ink aria-selected:text-ink"
    >
      {children}
    </Tabs.Trigger>
  );
}
