import { useState, type KeyboardEvent, type ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { FIELD } from "@/components/ui/field";
import { useShortcut } from "@/components/ui/use-shortcut";
import { shortId } from "@/lib/fcop/names";
import type { JudgmentAction } from "@/lib/judgments/judgment";
import type { TaskDetail } from "@/lib/workspace/views";
import { FactsChanged } from "./facts-changed";
import { ACTION_VERBS } from "./looks";

interface JudgeFormProps {
  action: JudgmentAction;
  detail: TaskDetail;
  onClose: () => void;
}

function consequenceOf(action: JudgmentAction, { stage }: TaskDetail): string {
  switch (action) {
    case "block":
      return stage === "inbox" ? "Nobody can claim it until it is released." : "The same task goes on, in Active.";
    case "release":
      return stage === "inbox" ? "It can be claimed again." : "It goes to Review.";
    case "accept":
      return "It goes to Done, and its evidence is frozen.";
  }
}

function focusOnMount(field: HTMLTextAreaElement | null): void {
  field?.focus();
}

export function JudgeForm({ action, detail, onClose }: JudgeFormProps): ReactNode {
  const [reason, setReason] = useState("");
  // Not the latest evidence, but what the judge is known to have had on screen.
  const [seen, setSeen] = useState(detail.evidence);
  const judge = useCommand(action, onClose);
  const barrier = useWriteBarrier();
  useShortcut("Escape", onClose);

  const offer = detail.actions.find((offered) => offered.action === action);
  const override = offer?.override ?? false;
  const needsReason = action === "block" || override;
  const obstacle =
    barrier ?? (offer || judge.pending ? null : "The task has moved on, and this is no longer possible.");
  const ready = obstacle === null && !judge.pending && (!needsReason || reason.trim() !== "");
  const { verb } = ACTION_VERBS[action];

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") onClose();
    if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.currentTarget.form?.requestSubmit();
  }

  return (
    <form
      aria-label={verb}
      className="shrink-0 space-y-2 border-t bg-canvas px-5 py-2.5"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) judge.run({ task: detail.path, message: reason, override, seen: seen.digest });
      }}
    >
      <RefusalNote refusal={judge.refusal} />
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
      <textarea
        ref={focusOnMount}
        aria-label="Reason"
        rows={1}
        required={needsReason}
        placeholder={needsReason ? "Why? A reason is required" : "A reason, if you like"}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
        onKeyDown={onKeyDown}
        className={`${FIELD} field-sizing-content max-h-24 resize-none`}
      />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-48 flex-1 text-xs text-muted">
          {override && !obstacle && (
            <span className="font-medium text-caution">
              The evidence is incomplete: an override is marked for ever.{" "}
            </span>
          )}
          {obstacle ?? consequenceOf(action, detail)}
        </p>
        <Button variant="quiet" onClick={onClose}>
          Cancel
        </Button>
        <Button type="submit" variant="primary" title="Ctrl or ⌘ + Enter" disabled={!ready}>
          {override ? `Override and ${action}` : verb} {shortId(detail.id)}
        </Button>
      </div>
    </form>
  );
}
