import type { ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { FIELD } from "@/components/ui/field";
import { Form, FormFoot, SendButton } from "@/components/ui/form";
import type { RefusalData } from "@/lib/base/refusal";

interface ReasonFormProps {
  label: string;
  /** The words on its button. */
  submit: string;
  consequence: ReactNode;
  needsReason: boolean;
  reason: string;
  onReason: (reason: string) => void;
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
  const { label, submit, consequence, needsReason, reason, offered, command, children } = props;
  const { onReason, onSubmit, onClose } = props;
  const barrier = useWriteBarrier();

  const obstacle =
    barrier ?? (offered || command.pending ? null : "The task has moved on, and this is no longer possible.");
  const ready = obstacle === null && !command.pending && (!needsReason || reason.trim() !== "");

  return (
    <Form aria-label={label} className="space-y-2" ready={ready} onSend={() => onSubmit(reason)} onEscape={onClose}>
      <RefusalNote refusal={command.refusal} />
      {children}
      <textarea
        aria-label="Reason"
        rows={1}
        required={needsReason}
        placeholder={needsReason ? "Why? A reason is required" : "A reason, if you like"}
        value={reason}
        onChange={(event) => onReason(event.target.value)}
        className={`${FIELD} field-sizing-content max-h-24 resize-none`}
      />
      <FormFoot note={obstacle ?? consequence}>
        <Button variant="quiet" onClick={onClose}>
          Back
        </Button>
        <SendButton disabled={!ready}>{submit}</SendButton>
      </FormFoot>
    </Form>
  );
}
