import type { ChangeEvent, ReactNode } from "react";
import { SeatField } from "@/components/parts/seat-field";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { TextArea, TextField } from "@/components/ui/field";
import { Form, FormFoot, SendButton } from "@/components/ui/form";
import type { Filed } from "@/server/sharing/handoffs/filing";

const BLANK = { to: "", topic: "", message: "", action: "", acceptance: "", reportBack: "" };

interface Binding {
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => void;
}

export function SendForm({ onSent }: { onSent: (filed: Filed) => void }): ReactNode {
  const [draft, setDraft] = useDraft("new handoff", BLANK);
  const sending = useCommand("handoff send", (filed) => {
    setDraft(BLANK);
    onSent(filed);
  });
  const barrier = useWriteBarrier();
  const ready = barrier === null && !sending.pending;
  const bound = (key: keyof typeof BLANK): Binding => ({
    value: draft[key],
    onChange: ({ target }) => setDraft({ ...draft, [key]: target.value }),
  });

  return (
    <Form className="space-y-3" ready={ready} onSend={() => sending.run(draft)}>
      <div className="grid gap-3 sm:grid-cols-[9rem_1fr]">
        <SeatField label="To" required {...bound("to")} />
        <TextField label="Topic" required maxLength={300} autoComplete="off" {...bound("topic")} />
      </div>
      <TextArea label="Purpose" required {...bound("message")} />
      <TextArea label="What the peer should do" placeholder="Optional" {...bound("action")} />
      <TextArea label="Acceptance" placeholder="Optional" {...bound("acceptance")} />
      <TextArea label="How to report back" placeholder="With a reply in this thread" {...bound("reportBack")} />
      <RefusalNote refusal={sending.refusal} />
      <FormFoot note={barrier}>
        <Button variant="quiet" disabled={draft === BLANK} onClick={() => setDraft(BLANK)}>
          Discard
        </Button>
        <SendButton disabled={!ready}>Send</SendButton>
      </FormFoot>
    </Form>
  );
}
