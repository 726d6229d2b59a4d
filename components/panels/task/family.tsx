import { CornerLeftUp } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { acceptanceLook, STAGE_LOOKS } from "@/components/parts/looks/task";
import { TaskAnchor } from "@/components/parts/task-anchor";
import { useTasksLater } from "@/components/store/use-later";
import { Badge } from "@/components/ui/badge";
import { shortId } from "@/lib/fcop/names";
import { findRelatedTasks } from "@/lib/views/board/family";
import type { Task, TaskCard } from "@/lib/views/tasks/views";

const SHOWN_AT_FIRST = 3;

/** The task that this one is part of, and those that are part of it. */
export function Family({ task }: { task: Task }): ReactNode {
  const tasks = useTasksLater();
  const { parents, children } = useMemo(() => findRelatedTasks(task, tasks), [task, tasks]);
  const subtasks = children.filter(({ branchOf }) => branchOf !== task.id);
  return (
    <>
      {task.parent && task.parent !== task.verifies?.id && (task.parent !== task.branchOf || parents.length === 0) && (
        <p data-parent className="flex items-center gap-1 text-xs text-muted">
          <CornerLeftUp />
          <span className="shrink-0">{parents.length > 1 ? "Part of one of" : "Part of"}</span>
          {parents.length === 0 && <span className="wrap-anywhere">{task.parent}, which is not in this workspace</span>}
          {parents.map((parent) => (
            <Relative key={parent.path} card={parent} />
          ))}
        </p>
      )}
      {subtasks.length > 0 && <Subtasks cards={subtasks} />}
    </>
  );
}

function Subtasks({ cards }: { cards: readonly TaskCard[] }): ReactNode {
  const [whole, setWhole] = useState(false);
  const standing = cards.filter(({ acceptance }) => acceptance !== "void");
  const accepted = standing.filter(({ acceptance }) => acceptance === "accepted");
  return (
    <div className="rounded-lg border text-xs">
      <p className="flex h-7 items-center gap-2 px-3 text-muted">
        <span className="font-semibold text-ink">Subtasks</span> {accepted.length} of {standing.length} accepted
        {cards.length > SHOWN_AT_FIRST && (
          <button aria-expanded={whole} onClick={() => setWhole(!whole)} className="ml-auto rounded-sm hover:text-ink">
            {whole ? "Show fewer" : `Show all ${cards.length}`}
          </button>
        )}
      </p>
      <ul aria-label="Subtasks" className="max-h-56 overflow-y-auto">
        {(whole ? cards : cards.slice(0, SHOWN_AT_FIRST)).map((card) => (
          <li key={card.path} className="flex h-7 items-center gap-2 border-t px-3">
            <Relative card={card} />
            <span className="ml-auto shrink-0 text-2xs text-muted">
              {card.seat} · {STAGE_LOOKS[card.stage].label}
            </span>
            <Badge {...acceptanceLook(card)} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Relative({ card }: { card: TaskCard }): ReactNode {
  return (
    <span className="min-w-0 truncate">
      <TaskAnchor task={card}>
        {shortId(card.id)} {card.title}
      </TaskAnchor>
    </span>
  );
}
