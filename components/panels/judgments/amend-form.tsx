import { useState, type ReactNode } from "react";
import { SeatField } from "@/components/parts/seat-field";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { FIELD } from "@/components/ui/field";
import { shortId } from "@/lib/fcop/names";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { toAmendment, toContractDraft, type ContractDraft } from "./amendment";
import { ReasonForm } from "./reason-form";

const LISTS = [
  { term: "files", label: "Required files", hint: "A path or glob on each line" },
  { term: "untouched", label: "Do not touch", hint: "A path or glob on each line" },
  { term: "checks", label: "Checks", hint: "A name on each line" },
  { term: "criteria", label: "Criteria", hint: "One on each line" },
] as const;

const BLANK: { edits: Partial<ContractDraft>; reason: string } = { edits: {}, reason: "" };

export function AmendForm({ detail, onClose }: { detail: TaskDetail; onClose: () => void }): ReactNode {
  const [before] = useState(() => toContractDraft(detail.contract));
  const [{ edits, reason }, setTyped] = useDraft(`amend ${detail.name}`, BLANK);
  const draft = { ...before, ...edits };
  const amend = useCommand("task amend", onClose);
  const edit = (change: Partial<ContractDraft>): void => setTyped({ edits: { ...edits, ...change }, reason });

  return (
    <ReasonForm
      label="Amend"
      submit={`Amend ${shortId(detail.id)}`}
      consequence={
        detail.evidence.diagnostics.includes("check_changed") ? (
          <span className="font-medium text-caution">
            Amending, even with no edit, allows this task’s change to what a check runs.
          </span>
        ) : (
          "The evidence is judged by these terms from now on."
        )
      }
      needsReason
      reason={reason}
      onReason={(typed) => setTyped({ edits, reason: typed })}
      offered={detail.actions.some((offer) => offer.action === "amend")}
      command={amend}
      onSubmit={(message) =>
        amend.run({ task: detail.path, message, ...toAmendment(before, draft) }, () => setTyped(BLANK))
      }
      onClose={onClose}
    >
      <div className="grid gap-2 @md:grid-cols-2">
        {LISTS.map(({ term, label, hint }) => (
          <label key={term} className="grid grid-rows-[auto_1fr] gap-1 text-xs font-medium">
            {label}
            <textarea
              rows={1}
              spellCheck={false}
              placeholder={hint}
              value={draft[term]}
              onChange={(event) => edit({ [term]: event.target.value })}
              className={`${FIELD} field-sizing-content max-h-20 resize-none font-mono placeholder:font-sans`}
            />
          </label>
        ))}
        <SeatField
          label="Verifier"
          placeholder="Nobody"
          value={draft.verifier}
          onChange={(event) => edit({ verifier: event.target.value })}
        />
      </div>
      <label className="flex w-fit items-center gap-1.5 text-xs font-medium">
        <input
          type="checkbox"
          checked={draft.commit}
          onChange={(event) => edit({ commit: event.target.checked })}
          className="accent-accent"
        />
        Requires a commit
      </label>
    </ReasonForm>
  );
}
