import { useState, type ChangeEvent, type ReactNode } from "react";
import { SeatField } from "@/components/seats/seat-field";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { FIELD } from "@/components/ui/field";
import type { Filed } from "@/lib/commands/handoffs";
import { TextArea } from "./text-area";

const BLANK = { to: "", topic: "", message: "", action: "", acceptance: "", reportBack: "" };

interface Binding {
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => void;
}

export function SendForm({ onSent }: { onSent: (filed: Filed) => void }): ReactNode {
  const [draft, setDraft] = useState(BLANK);
  const sending = useCommand("handoff send", onSent);
  const barrier = useWriteBarrier();
  const ready = barrier === null && !sending.pending;
  const bound = (key: keyof typeof BLANK): Binding => ({
    value: draft[key],
    onChange: ({ target }) => setDraft({ ...draft, [key]: target.value }),
  });

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) sending.run(draft);
      }}
    >
      <div className="grid gap-3 sm:grid-cols-[9rem_1fr]">
        <SeatField label="To" required {...bound("to")} />
        <label className="grid gap-1 text-xs font-medium">
          Topic
          <input required maxLength={300} autoComplete="off" className={FIELD} {...bound("topic")} />
        </label>
      </div>
      <TextArea label="Purpose" required {...bound("message")} />
      <TextArea label="What the peer should do" placeholder="Optional" {...bound("action")} />
      <TextArea label="Acceptance" placeholder="Optional" {...bound("acceptance")} />
      <TextArea label="How to report back" placeholder="With a reply in this thread" {...bound("reportBack")} />
      <RefusalNote refusal={sending.refusal} />
      <div className="flex items-center justify-end gap-2">
        <p className="text-xs text-muted">{barrier}</p>
        <Button type="submit" variant="primary" title="Ctrl or ⌘ + Enter" disabled={!ready}>
          Send
        </Button>
      </div>
    </form>
  );
}
