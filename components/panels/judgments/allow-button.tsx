import type { ReactNode } from "react";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import type { TaskDetail } from "@/lib/views/tasks/views";

/** Answers the open questions. It is an ordinary judgment, so it needs no reason. */
export function AllowButton({ detail, enabled }: { detail: TaskDetail; enabled: boolean }): ReactNode {
  const { actions, evidence, path } = detail;
  const order = detail.origin === "session" ? (["accept", "release"] as const) : (["release", "accept"] as const);
  const action = order.find((name) => actions.some((offer) => offer.action === name));
  const judge = useCommand(action ?? "accept");
  if (!action || evidence.verdict !== "question") return null;
  return (
    <>
      {judge.refusal && (
        <div className="order-first basis-full">
          <RefusalNote refusal={judge.refusal} />
        </div>
      )}
      <Button
        title={`Answer the questions with yes, and ${action} the task`}
        disabled={!enabled || judge.pending}
        onClick={() => judge.run({ task: path, allow: true, seen: evidence.digest })}
      >
        Allow
      </Button>
    </>
  );
}
