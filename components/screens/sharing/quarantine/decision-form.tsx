import { type ReactNode, useState } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { TextField } from "@/components/ui/field";
import { FormFoot } from "@/components/ui/form";
import type { Draft } from "@/lib/sharing/quarantine/draft";
import type { Triaged } from "@/server/commands/triage";

const WORDS = {
  file: {
    field: "Destination",
    hint: "A new file, or a folder, such as docs/",
    consequence: "It is scanned and moved there as it is. Nothing is overwritten.",
    submit: "File draft",
  },
  reject: {
    field: "Reason",
    hint: "Why? A reason is required",
    consequence: "It is set aside, not deleted.",
    submit: "Reject draft",
  },
};

export type QuarantineDecision = keyof typeof WORDS;

interface DecisionFormProps {
  draft: Draft;
  decision: QuarantineDecision;
  onDone: (outcome: Triaged) => void;
  onClose: () => void;
}

function focusOnMount(field: HTMLElement | null): void {
  field?.focus();
}

export function DecisionForm({ draft, decision, onDone, onClose }: DecisionFormProps): ReactNode {
  const { field, hint, consequence, submit } = WORDS[decision];
  const [typed, setTyped] = useDraft<string | null>(`${decision} ${draft.path}`, null);
  const value = typed ?? ((decision === "file" && draft.intendedDestination) || "");
  const [seen] = useState(draft.digest);
  const command = useCommand("triage", (outcome) => {
    setTyped(null);
    if (!Array.isArray(outcome)) onDone(outcome);
  });
  const changed = seen === draft.digest ? null : "The draft has changed. Go back, and read it again.";
  const obstacle = useWriteBarrier() ?? changed;
  const ready = obstacle === null && !command.pending && value.trim() !== "";

  return (
    <form
      aria-label={submit}
      className="space-y-2 border-t bg-canvas px-3.5 py-3"
      onSubmit={(event) => {
        event.preventDefault();
        const terms = decision === "file" ? { to: value } : { reject: true, message: value };
        if (ready) command.run({ file: draft.path, seen: seen ?? undefined, ...terms });
      }}
    >
      <RefusalNote refusal={command.refusal} />
      <TextField
        label={field}
        ref={focusOnMount}
        required
        placeholder={hint}
        spellCheck={decision === "reject"}
        value={value}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={({ key, nativeEvent }) => key === "Escape" && !nativeEvent.isComposing && onClose()}
      />
      <FormFoot note={obstacle ?? consequence}>
        <Button variant="quiet" onClick={onClose}>
          Back
        </Button>
        <Button type="submit" variant="primary" disabled={!ready}>
          {submit}
        </Button>
      </FormFoot>
    </form>
  );
}
