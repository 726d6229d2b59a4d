import { useState, type ReactNode } from "react";
import { ACTION_LOOKS, ACTION_VERBS } from "@/components/parts/looks/judgment";
import { useCommand } from "@/components/store/use-command";
import { count } from "@/lib/base/words";
import type { Decision } from "@/lib/fcop/judgment-record";
import { shortId } from "@/lib/fcop/names";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { FactsChanged } from "./facts-changed";
import { useMoveOn } from "./move-on";
import { ReasonForm } from "./reason-form";
import { useRemarks } from "./use-remarks";

interface JudgeFormProps {
  action: Decision;
  detail: TaskDetail;
  /** The next thing that needs the person opens afterwards. */
  movesOn: boolean;
  onClose: () => void;
}

function describeConsequence(action: Decision, { stage, contract }: TaskDetail): string {
  switch (action) {
    case "block":
      return stage === "inbox" ? "Nobody can claim it until it is released." : "The same task goes on, in Active.";
    case "release":
      if (stage === "inbox") return "It can be claimed again.";
      return contract?.verify_by
        ? `It goes to Review, and ${contract.verify_by} is sent a task to verify it.`
        : "It goes to Review.";
    case "accept":
      return "It goes to Done, and its evidence is frozen.";
  }
}

export function JudgeForm({ action, detail, movesOn, onClose }: JudgeFormProps): ReactNode {
  // Not the latest evidence, but what the judge is known to have had on screen.
  const [seen, setSeen] = useState(detail.evidence);
  const judge = useCommand(action, onClose);

  const offer = detail.actions.find((offered) => offered.action === action);
  const override = offer?.override ?? false;
  const { verb } = ACTION_VERBS[action];
  const blocks = action === "block";
  const remarks = useRemarks(detail);
  const { comments } = remarks;
  const moveOn = useMoveOn(detail);

  function send(message: string): void {
    judge.run({ task: detail.path, message, override, seen: seen.digest, ...(blocks && { comment: comments }) }, () => {
      if (blocks) remarks.clear();
      else remarks.setNote("");
      if (movesOn) moveOn(ACTION_LOOKS[action].label);
    });
  }

  return (
    <ReasonForm
      label={verb}
      submit={`${override ? `Override and ${action}` : verb} ${shortId(detail.id)}`}
      needsReason={blocks ? comments.length === 0 : override}
      reason={remarks.note}
      onReason={remarks.setNote}
      offered={offer !== undefined}
      command={judge}
      onSubmit={send}
      onClose={onClose}
      consequence={
        <>
          {override && (
            <span className="font-medium text-caution">
              The evidence is incomplete: an override is marked for ever.{" "}
            </span>
          )}
          {describeConsequence(action, detail)}
          {comments.length > 0 &&
            ` It goes out ${blocks ? "with" : "without"} your ${count(comments.length, "line comment")}.`}
        </>
      }
    >
      {!judge.pending && seen.digest !== detail.evidence.digest && (
        <FactsChanged
          seen={seen}
          now={detail.evidence}
          onConfirm={() => {
            setSeen(detail.evidence);
            judge.dismissRefusal();
          }}
        />
      )}
    </ReasonForm>
  );
}
