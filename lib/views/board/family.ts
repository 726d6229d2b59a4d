import { byText } from "@/lib/views/tasks/order";
import type { Task, TaskCard } from "@/lib/views/tasks/views";

interface RelatedTasks {
  /** More than one only where a workspace repeats an id. */
  parents: TaskCard[];
  children: TaskCard[];
}

/** A verification task is shown as one, and not again as a child. */
export function findRelatedTasks(task: Task, cards: readonly TaskCard[]): RelatedTasks {
  return {
    parents: cards.filter(({ id, path }) => id === task.parent && path !== task.path),
    children: cards
      .filter(({ parent, path, verifies }) => parent === task.id && path !== task.path && verifies?.id !== task.id)
      .sort((a, b) => byText(a.name, b.name)),
  };
}
