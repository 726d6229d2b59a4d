import type { ReactNode } from "react";
import { ProblemText } from "@/components/parts/problem-text";
import { useWorkspace } from "@/components/store/context";
import { Callout } from "@/components/ui/callout";
import type { Task } from "@/lib/workspace/views";

export function TaskProblems({ task }: { task: Task }): ReactNode {
  const problems = useWorkspace((state) => state.problems);
  return task.problems.map((cause) => {
    const sameCause = problems.filter((problem) => problem.cause === cause);
    const problem = sameCause.find(({ path }) => path === task.path) ?? sameCause[0];
    return (
      <Callout key={cause} tone="caution">
        {problem ? <ProblemText problem={problem} /> : cause}
      </Callout>
    );
  });
}
