import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Form, FormFoot, SendButton } from "@/components/ui/form";
import type { RefusalData } from "@/lib/base/refusal";
import { compose } from "./composer";

const BARE_FIELD = "block w-full bg-transparent outline-none placeholder:text-muted";

interface Words {
  title: string;
  body: string;
}

interface ComposeFormProps {
  heading: string;
  /** The words on its button. */
  submit: string;
  bodyHint: string;
  consequence: string;
  words: Words;
  busy: boolean;
  refusal: RefusalData | null;
  onEdit: (change: Partial<Words>) => void;
  onSubmit: () => void;
  onDiscard: () => void;
  children: ReactNode;
}

/** What the forms for a task and an issue share: a title, a body, and the refusal if one comes. */
export function ComposeForm(props: ComposeFormProps): ReactNode {
  const { heading, submit, bodyHint, consequence, words, busy, refusal, onEdit, onSubmit, onDiscard, children } = props;
  const barrier = useWriteBarrier();
  const ready = !busy && barrier === null && words.title.trim() !== "";

  return (
    <Form className="flex min-h-0 flex-col" ready={ready} onSend={onSubmit}>
      <p aria-hidden className="px-4 pt-3.5 pb-2 text-xs font-medium text-muted">
        {heading}
      </p>
      <div className="min-h-0 overflow-y-auto">
        <div className="space-y-2 px-4 pb-3">
          <input
            aria-label="Title"
            placeholder="Title"
            maxLength={300}
            value={words.title}
            onChange={(event) => onEdit({ title: event.target.value })}
            className={`${BARE_FIELD} text-lg font-semibold tracking-tight`}
          />
          <textarea
            aria-label="Description"
            placeholder={bodyHint}
            value={words.body}
            onChange={(event) => onEdit({ body: event.target.value })}
            className={`${BARE_FIELD} field-sizing-content max-h-72 min-h-20 resize-none`}
          />
        </div>
        {children}
      </div>
      <div className="shrink-0 space-y-2 border-t px-4 py-2.5">
        <RefusalNote refusal={refusal} />
        <FormFoot note={barrier ?? consequence}>
          <Button variant="quiet" onClick={onDiscard}>
            Discard
          </Button>
          <SendButton disabled={!ready}>{submit}</SendButton>
        </FormFoot>
      </div>
      <Button
        variant="quiet"
        size="icon"
        aria-label="Close"
        title="Close, and keep the draft"
        className="absolute top-2.5 right-3"
        onClick={() => compose(null)}
      >
        <X />
      </Button>
    </Form>
  );
}
