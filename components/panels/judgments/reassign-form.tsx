import type { ReactNode } from "react";
import { SeatField } from "@/components/parts/seat-field";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { shortId } from "@/lib/fcop/names";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { ReasonForm } from "./reason-form";

const BLANK = { seat: "", reason: "" };

export function ReassignForm({ detail, onClose }: { detail: TaskDetail; onClose: () => void }): ReactNode {
  const [{ seat, reason }, setDraft] = useDraft(`reassign ${detail.name}`, BLANK);
  const reassign = useCommand("task reassign", onClose);
  return (
    <ReasonForm
      label="Reassign"
      submit={`Reassign ${shortId(detail.id)}`}
      consequence={`It leaves ${detail.seat}. The new seat’s holder continues by claiming it.`}
      needsReason
      reason={reason}
      onReason={(typed) => setDraft({ seat, reason: typed })}
      offered={detail.actions.some((offer) => offer.action === "reassign")}
      command={reassign}
      onSubmit={(message) => reassign.run({ task: detail.path, to: seat, message }, () => setDraft(BLANK))}
      onClose={onClose}
    >
      <SeatField
        label="New seat"
        required
        placeholder="A role, or a slot such as DEV.2"
        value={seat}
        onChange={(event) => setDraft({ seat: event.target.value, reason })}
      />
    </ReasonForm>
  );
}
