import { useWorkspace } from "./context";
import { useThrottled } from "./use-throttled";

const MS_PER_THOUSAND_TASKS = 1000;

/**
 * A revision for a question about all tasks: it follows their steps, at most once in `waitMs`. The server shows no
 * change while it answers, so the larger the workspace, the less often it is asked.
 */
export function useStepsRevision(waitMs: number): string {
  const steps = useWorkspace(({ revisions }) => String(revisions.steps));
  const thousands = useWorkspace(({ tasks }) => Math.floor(tasks.length / 1000));
  return useThrottled(steps, Math.max(waitMs, thousands * MS_PER_THOUSAND_TASKS));
}
