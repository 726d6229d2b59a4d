import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import type { JudgmentAction } from "@/lib/fcop/judgment-record";
import type { TaskDetail } from "@/lib/views/tasks/views";

/** Explains the two states that a badge cannot: a decision handed up, and a task that left the board. */
export function AcceptanceNote({ detail }: { detail: TaskDetail }): ReactNode {
  const latest = (action: JudgmentAction): TaskDetail["judgments"][number] | undefined =>
    detail.judgments.findLast((judgment) => judgment.action === action && judgment.integrity !== "unwitnessed");

  if (detail.acceptance === "escalated") {
    const escalation = latest("escalate");
    return (
      <Callout tone="caution">
        <strong className="font-semibold">{escalation?.by ?? "A judge"} asks you to decide.</strong>{" "}
        {escalation?.reason}
      </Callout>
    );
  }
  if (detail.acceptance !== "void") return null;
  const cancellation = latest("cancel");
  return (
    <Callout tone="neutral">
      <strong className="font-semibold">This task is void, and off the board.</strong>{" "}
      {cancellation
        ? `${cancellation.by} cancelled it: ${cancellation.reason}`
        : detail.verifies && "The task that it verifies was judged without it."}
    </Callout>
  );
}
