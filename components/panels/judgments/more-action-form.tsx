import type { ReactNode } from "react";
import { useDraftReason } from "@/components/store/review";
import { useCommand } from "@/components/store/use-command";
import { shortId } from "@/lib/fcop/names";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { ReasonForm } from "./reason-form";

const WORDS = {
  cancel: { verb: "Cancel", consequence: "It becomes void and leaves the board. It stays under Cancelled." },
  reopen: { verb: "Reopen", consequence: "The same task is taken up again, and needs a new judgment." },
};

interface MoreActionFormProps {
  action: keyof typeof WORDS;
  detail: TaskDetail;
  onClose: () => void;
}

/** For the actions that take nothing but a reason. */
export function MoreActionForm({ action, detail, onClose }: MoreActionFormProps): ReactNode {
  const command = useCommand(`task ${action}`, onClose);
  const [reason, setReason] = useDraftReason(detail.name, action);
  const { verb, consequence } = WORDS[action];
  return (
    <ReasonForm
      label={verb}
      submit={`${verb} task ${shortId(detail.id)}`}
      consequence={consequence}
      needsReason
      reason={reason}
      onReason={setReason}
      offered={detail.actions.some((offer) => offer.action === action)}
      command={command}
      onSubmit={(message) => command.run({ task: detail.path, message }, () => setReason(""))}
      onClose={onClose}
    />
  );
}
