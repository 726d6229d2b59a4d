import { useState, type KeyboardEvent, type ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { FIELD } from "@/components/ui/field";
import { focusOnMount, FormFoot, sendOnModEnter } from "@/components/ui/form";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { RefusalData } from "@/lib/commands/refusal";

interface ReasonFormProps {
  label: string;
  /** The words on its button. */
  submit: string;
  consequence: ReactNode;
  needsReason: boolean;
  /** The task still allows the action. */
  offered: boolean;
  command: { pending: boolean; refusal: RefusalData | null };
  onSubmit: (reason: string) => void;
  onClose: () => void;
  /** Shown above the reason. */
  children?: ReactNode;
}

/** What every judgment's form shares: the reason, what will follow, and the refusal if one comes. */
export function ReasonForm(props: ReasonFormProps): ReactNode {
  const { label, submit, consequence, needsReason, offered, command, onSubmit, onClose, children } = props;
  const [reason, setReason] = useState("");
  const barrier = useWriteBarrier();
  useShortcut("Escape", onClose);

  const obstacle =
    barrier ?? (offered || command.pending ? null : "The task has moved on, and this is no longer possible.");
  const ready = obstacle === null && !command.pending && (!needsReason || reason.trim() !== "");

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key === "Escape" && !event.nativeEvent.isComposing) onClose();
    sendOnModEnter(event);
  }

  return (
    <form
      aria-label={label}
      className="shrink-0 space-y-2 border-t bg-canvas px-5 py-2.5"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) onSubmit(reason);
      }}
    >
      <RefusalNote refusal={command.refusal} />
      {children}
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
      <FormFoot note={obstacle ?? consequence}>
        <Button variant="quiet" onClick={onClose}>
          Back
        </Button>
        <Button type="submit" variant="primary" title="Ctrl or ⌘ + Enter" disabled={!ready}>
          {submit}
        </Button>
      </FormFoot>
    </form>
  );
}
