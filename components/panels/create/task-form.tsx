import type { ReactNode } from "react";
import { navigate, searchWith } from "@/components/store/address";
import { useWorkspace } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { useQuery } from "@/components/store/use-query";
import { SelectField } from "@/components/ui/field";
import { isAddressedTo } from "@/lib/base/actor";
import { PRIORITIES, type Priority } from "@/lib/fcop/envelope";
import { ComposeForm } from "./compose-form";
import { compose } from "./composer";
import { ContractFields } from "./contract-fields";
import { BLANK_TASK, type TaskFormValues, toTaskInput, usualRecipient } from "./drafts";
import { TaskPicker } from "./pickers";

const PRIORITY_WORDS: Record<Priority, string> = { P0: "Urgent", P1: "High", P2: "Normal", P3: "Low" };

export function TaskForm(): ReactNode {
  const [draft, setDraft] = useDraft("new task", BLANK_TASK);
  const editTask = (change: Partial<TaskFormValues>): void => setDraft({ ...draft, ...change });
  const { seats } = useWorkspace((state) => state.seats);
  const defaults = useQuery("task defaults", {}, useLatestEvent("settings"));
  const create = useCommand("task new", ({ name }) => {
    finish();
    navigate("pushState", searchWith("", "task", name));
  });
  const to = draft.to ?? usualRecipient(seats);
  const isHeld = seats.some(({ seat, holder }) => holder !== null && isAddressedTo(to, seat));
  const terms = defaults.result;

  function finish(): void {
    setDraft(BLANK_TASK);
    compose(null);
  }

  return (
    <ComposeForm
      heading="New task"
      submit="Create task"
      bodyHint="What should be done? Markdown works here."
      consequence={
        isHeld ? `It waits in the inbox until ${to} claims it.` : `Nobody holds ${to} yet. It will wait in the inbox.`
      }
      words={draft}
      busy={create.pending || !terms}
      refusal={create.refusal ?? defaults.refusal}
      onEdit={editTask}
      onSubmit={() => terms && create.run(toTaskInput(draft, to, terms.contract))}
      onDiscard={finish}
    >
      <div className="grid grid-cols-2 gap-3 px-4 pb-4">
        <SelectField label="Recipient" value={to} onChange={(event) => editTask({ to: event.target.value })}>
          {[...new Set([...seats.map(({ seat }) => seat), to])].map((seat) => (
            <option key={seat}>{seat}</option>
          ))}
        </SelectField>
        <SelectField
          label="Priority"
          value={draft.priority}
          onChange={(event) => editTask({ priority: event.target.value as Priority })}
        >
          {PRIORITIES.map((priority) => (
            <option key={priority} value={priority}>
              {priority} · {PRIORITY_WORDS[priority]}
            </option>
          ))}
        </SelectField>
        <TaskPicker
          label="Comes after"
          hint="No other task"
          value={draft.after}
          onChange={(after) => editTask({ after })}
        />
        <TaskPicker
          single
          label="Part of"
          hint="No parent"
          value={draft.parent}
          onChange={(parent) => editTask({ parent })}
        />
      </div>
      {terms && <ContractFields draft={draft} defaults={terms} onEdit={editTask} />}
    </ComposeForm>
  );
}
