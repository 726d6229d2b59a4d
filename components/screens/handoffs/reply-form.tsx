import type { ReactNode } from "react";
import { SeatField } from "@/components/parts/seat-field";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { RefusalNote } from "@/components/ui/callout";
import { TextArea } from "@/components/ui/field";
import { Form, SendButton } from "@/components/ui/form";
import { ADMIN } from "@/lib/base/actor";
import type { Thread } from "@/lib/sharing/handoffs/handoff";
import { replyRecipient } from "@/lib/sharing/handoffs/threads";

const BLANK: { message: string; to: string | null } = { message: "", to: null };

/** Answers the thread's latest handoff. */
export function ReplyForm({ thread }: { thread: Thread }): ReactNode {
  const [draft, setDraft] = useDraft(`reply ${thread.id}`, BLANK);
  const { message } = draft;
  const replying = useCommand("handoff reply", () => setDraft(BLANK));
  const barrier = useWriteBarrier();
  const latest = thread.handoffs.at(-1);
  if (!latest) return null;
  const to = draft.to ?? replyRecipient(latest, ADMIN);
  const ready = barrier === null && !replying.pending && message.trim() !== "";

  return (
    <Form className="space-y-2 pt-1" ready={ready} onSend={() => replying.run({ handoff: latest.id, to, message })}>
      <TextArea
        label="Your reply"
        value={message}
        onChange={({ target }) => setDraft({ ...draft, message: target.value })}
      />
      <RefusalNote refusal={replying.refusal} />
      <div className="flex items-end gap-3">
        <div className="w-32 shrink-0">
          <SeatField
            label="Reply to"
            required
            value={to}
            onChange={({ target }) => setDraft({ ...draft, to: target.value })}
          />
        </div>
        <p className="flex-1 pb-2 text-xs text-muted">
          {barrier ?? (thread.status === "CLOSED" && "A reply reopens the thread.")}
        </p>
        <SendButton disabled={!ready}>Reply</SendButton>
      </div>
    </Form>
  );
}
