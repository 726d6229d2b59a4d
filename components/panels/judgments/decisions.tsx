import type { ReactNode } from "react";
import { ACTION_LOOKS, ACTION_VERBS } from "@/components/parts/looks/judgment";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { RefusalNote } from "@/components/ui/callout";
import { count } from "@/lib/base/words";
import type { Decision } from "@/lib/fcop/judgment-record";
import type { TaskDetail } from "@/lib/views/tasks/views";
import type { InputOf } from "@/server/commands/table";
import { DecisionButton } from "./decision-button";
import { useMoveOn } from "./move-on";
import { useRemarks } from "./use-remarks";

interface DecisionsProps {
  detail: TaskDetail;
  inReview: boolean;
  onOpenForm: (action: Decision, byKey: boolean) => void;
}

/** Allow, Block, Release and Accept. Each acts at once, unless it needs a reason or would drop what is written. */
export function Decisions({ detail, inReview, onOpenForm }: DecisionsProps): ReactNode {
  const { actions, evidence, origin } = detail;
  const { note, comments, isEmpty, standIn } = useRemarks(detail);
  const offerOf = (action: Decision): TaskDetail["actions"][number] | undefined =>
    actions.find((offer) => offer.action === action);
  const shared = { detail, inReview, onOpenForm };

  // A prompt's work has no review stage to go through.
  const skipsReview = origin === "session" && offerOf("accept");
  const passes = (skipsReview ? (["accept"] as const) : (["release", "accept"] as const)).filter(offerOf);
  const hasQuestions = evidence.verdict === "question";
  const [allows] = hasQuestions ? passes : [];
  const canBlockAtOnce = inReview && (!isEmpty || standIn !== "");

  return (
    <>
      {allows && (
        <Decide
          {...shared}
          action={allows}
          shortcut="Y"
          label="Allow"
          title={`Answer the questions with yes, and ${allows} the task`}
          input={{ allow: true, message: note }}
        />
      )}
      {offerOf("block") && (
        <Decide
          {...shared}
          action="block"
          label={comments.length > 0 ? `Block with ${count(comments.length, "comment")}` : "Block"}
          input={canBlockAtOnce ? { message: note.trim() || standIn, comment: comments } : null}
        />
      )}
      {passes.map((action) => {
        const { verb } = ACTION_VERBS[action];
        const needsOverride = offerOf(action)?.override;
        // Allow stands in for an override, and the menu has any second one.
        if (needsOverride && (hasQuestions || action !== passes[0])) return null;
        return (
          <Decide
            key={action}
            {...shared}
            action={action}
            label={needsOverride ? `${verb} anyway` : verb}
            input={needsOverride || !isEmpty ? null : {}}
          />
        );
      })}
    </>
  );
}

interface DecideProps extends DecisionsProps {
  action: Decision;
  label: string;
  shortcut?: string;
  title?: string;
  /** Null where the form has to be filled first. */
  input: Partial<InputOf<"block"> & InputOf<"accept">> | null;
}

/** All look alike: which one to press is the judge's to say. */
function Decide({ detail, inReview, onOpenForm, action, label, shortcut, title, input }: DecideProps): ReactNode {
  const barrier = useWriteBarrier();
  const remarks = useRemarks(detail);
  const moveOn = useMoveOn(detail);
  const judge = useCommand(action);

  function press(byKey: boolean): void {
    if (!input) return onOpenForm(action, byKey);
    judge.run({ ...input, task: detail.path, seen: detail.evidence.digest }, () => {
      if (action === "block") remarks.clear();
      else remarks.setNote("");
      if (byKey || inReview) moveOn(ACTION_LOOKS[action].label);
    });
  }

  return (
    <>
      {judge.refusal && (
        <div className="order-first basis-full">
          <RefusalNote refusal={judge.refusal} />
        </div>
      )}
      <DecisionButton
        shortcut={shortcut ?? ACTION_VERBS[action].key}
        title={title}
        opensForm={!input}
        disabled={barrier !== null || judge.pending}
        onPress={press}
      >
        {input ? label : `${label}…`}
      </DecisionButton>
    </>
  );
}
