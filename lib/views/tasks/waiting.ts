import type { TaskLink } from "@/lib/tasks/workspace";
import { isDeadEnd, type Surroundings, whyStuck } from "./stuck";
import type { Stuck, Task } from "./views";

interface DeadEnd {
  stuck: Stuck;
  /** The task's other dependencies. */
  kept: TaskLink[];
  /** The amendment that leaves it waiting for those alone. */
  cure: { command: "task amend"; input: Record<string, unknown>; asks: string };
}

/** A dependency of the task's own that can never finish. One further down is for the task that has it to cure. */
export function findDeadEnd(task: Task, scene: Surroundings, stuck = whyStuck(task, scene)): DeadEnd | null {
  const root = stuck?.through.at(-1);
  if (!stuck || !root) return null;
  const isOwn = stuck.cause === "cycle" ? root.name === task.name : stuck.through.length === 1;
  const rootStage = scene.taskNamed(root.name)?.stage;
  const isUnaccepted = stuck.cause === "unjudged" && rootStage !== "active" && rootStage !== "review";
  if (!isOwn || !(isDeadEnd(stuck.cause) || isUnaccepted)) return null;
  const kept = task.waitsFor.filter(({ name }) => name !== stuck.through[0]?.name);
  const terms = kept.length > 0 ? { after: kept.map(({ name }) => name) } : { clear: ["after"] };
  return {
    stuck,
    kept,
    cure: { command: "task amend", input: { task: task.path, ...terms }, asks: "Why need it not wait?" },
  };
}
