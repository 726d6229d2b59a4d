import { CornerDownRight, Hourglass, ScanSearch, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { STAGE_LOOKS } from "@/components/parts/looks/task";
import { TaskAnchor } from "@/components/parts/task-anchor";
import type { TaskLink } from "@/lib/tasks/workspace";
import type { TaskDetail } from "@/lib/views/tasks/views";

/** The other tasks that this one is tied to. */
export function Relations({ detail }: { detail: TaskDetail }): ReactNode {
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
