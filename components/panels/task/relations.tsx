import { CornerDownRight, Hourglass, ScanSearch, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { STAGE_LOOKS } from "@/components/parts/looks/task";
import { ReasonButton } from "@/components/parts/reason-button";
import { TaskAnchor } from "@/components/parts/task-anchor";
import { useWorkspace } from "@/components/store/context";
import { useNow } from "@/components/store/use-now";
import { Callout } from "@/components/ui/callout";
import type { TaskLink } from "@/lib/tasks/workspace";
import { toSurroundings } from "@/lib/views/needs/needs";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { findDeadEnd } from "@/lib/views/tasks/waiting";
import { OwnWork } from "./own-work";

/** The other tasks that this one is tied to, and what the person can do to get it under way. */
export function Relations({ detail }: { detail: TaskDetail }): ReactNode {
  return (
    <>
      <RelatedTasks detail={detail} />
      {detail.waitsFor.length > 0 && <DeadEnd detail={detail} />}
      <OwnWork detail={detail} />
    </>
  );
}

function DeadEnd({ detail }: { detail: TaskDetail }): ReactNode {
  const tasks = useWorkspace((state) => state.tasks);
  const seats = useWorkspace((state) => state.seats);
  const deadEnd = findDeadEnd(detail, toSurroundings({ tasks, seats }, useNow()));
  return (
    deadEnd && (
      <Callout tone="caution">
        <span className="flex flex-wrap items-center justify-between gap-2">
          It cannot start. {deadEnd.stuck.text}.
          <ReasonButton label="Stop waiting" call={deadEnd.cure} />
        </span>
      </Callout>
    )
  );
}

function RelatedTasks({ detail }: { detail: TaskDetail }): ReactNode {
  const { verifies, verification, waitsFor, after } = detail;
  const accepted = after.filter(({ name }) => !waitsFor.some((awaited) => awaited.name === name));
  return (
    <ul aria-label="Related tasks" className="-mt-1 flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted empty:hidden">
      {verifies && <Relation icon={ScanSearch} words="Verifies" tasks={[verifies]} />}
      {verification && (
        <Relation icon={ScanSearch} words="Verification task" tasks={[verification]}>
          for {verification.seat}, in {STAGE_LOOKS[verification.stage].label}
        </Relation>
      )}
      <Relation icon={Hourglass} words="Waits for" tasks={waitsFor}>
        to be accepted
      </Relation>
      <Relation icon={CornerDownRight} words="Comes after" tasks={accepted} />
    </ul>
  );
}

interface RelationProps {
  icon: LucideIcon;
  words: string;
  tasks: readonly TaskLink[];
  children?: ReactNode;
}

function Relation({ icon: Icon, words, tasks, children }: RelationProps): ReactNode {
  if (tasks.length === 0) return null;
  return (
    <li className="flex gap-1">
      <Icon className="mt-px" />
      <span>
        {words}
        {tasks.map((task, index) => (
          <span key={task.name}>
            {index > 0 ? ", " : " "}
            <TaskAnchor task={task} />
          </span>
        ))}{" "}
        {children}
      </span>
    </li>
  );
}
