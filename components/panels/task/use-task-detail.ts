import { useMemo } from "react";
import { type Answer, useQuery } from "@/components/store/use-query";
import type { TaskCard, TaskDetail } from "@/lib/views/tasks/views";

export function useTaskDetail(card: TaskCard): Answer<TaskDetail> {
  const { result, refusal } = useQuery("task show", { task: card.path }, card.revision);
  // These change without a new revision.
  const { title, priority, changedAt } = card;
  const detail = useMemo(
    () => result && { ...result, title, priority, changedAt },
    [result, title, priority, changedAt],
  );
  return { result: detail, refusal };
}
