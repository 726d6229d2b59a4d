import type { ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { Callout } from "@/components/ui/callout";
import type { Problem } from "@/lib/tasks/workspace";
import { ProblemText } from "./problem-text";

/** Set where the file at `path` declares a sender other than the one recorded writing it. */
export function useSenderMismatch(path: string): Problem | undefined {
  return useWorkspace(({ problems }) =>
    problems.find((problem) => problem.code === "sender_mismatch" && problem.path === path),
  );
}

export function SenderMismatch({ path }: { path: string }): ReactNode {
  const problem = useSenderMismatch(path);
  if (!problem) return null;
  return (
    <Callout tone="caution">
      <ProblemText problem={problem} />
    </Callout>
  );
}
