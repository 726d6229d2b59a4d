import { X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { FIELD } from "@/components/ui/field";
import { FormFoot, sendOnModEnter } from "@/components/ui/form";
import type { RefusalData } from "@/lib/commands/refusal";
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
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keys bubble up from its fields
    <form
      className="flex min-h-0 flex-col"
      onKeyDown={sendOnModEnter}
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) onSubmit();
      }}
    >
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
          <Button type="submit" variant="primary" title="Ctrl or ⌘ + Enter" disabled={!ready}>
            {submit}
          </Button>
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
    </form>
  );
}

export function SelectField({ label, ...select }: ComponentProps<"select"> & { label: string }): ReactNode {
  return (
    <label className="grid min-w-0 content-start gap-1 text-xs font-medium">
      {label}
      <select aria-label={label} className={`${FIELD} h-8 py-0`} {...select} />
    </label>
  );
}
