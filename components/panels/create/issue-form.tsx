import type { ReactNode } from "react";
import { searchForIssue, navigate } from "@/components/store/address";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { SelectField } from "@/components/ui/field";
import { capitalised } from "@/lib/base/words";
import { SEVERITIES } from "@/lib/fcop/envelope";
import { ComposeForm } from "./compose-form";
import { compose } from "./composer";
import { BLANK_ISSUE, type IssueFormValues, toIssueInput } from "./drafts";
import { TaskPicker } from "./pickers";

export function IssueForm(): ReactNode {
  const [draft, setDraft] = useDraft("new issue", BLANK_ISSUE);
  const editIssue = (change: Partial<IssueFormValues>): void => setDraft({ ...draft, ...change });
  const create = useCommand("issue new", ({ id }) => {
    finish();
    navigate("pushState", searchForIssue(id));
  });

  function finish(): void {
    setDraft(BLANK_ISSUE);
    compose(null);
  }

  return (
    <ComposeForm
      heading="New issue"
      submit="Create issue"
      bodyHint="What is wrong, and what does it hold up?"
      consequence="An issue does not move or block a task."
      words={draft}
      busy={create.pending}
      refusal={create.refusal}
      onEdit={editIssue}
      onSubmit={() => create.run(toIssueInput(draft))}
      onDiscard={finish}
    >
      <div className="grid grid-cols-[minmax(0,1fr)_minmax(0,2fr)] gap-3 px-4 pb-4">
        <SelectField
          label="Severity"
          value={draft.severity}
          onChange={(event) => editIssue({ severity: event.target.value as IssueFormValues["severity"] })}
        >
          {SEVERITIES.map((severity) => (
            <option key={severity} value={severity}>
              {capitalised(severity)}
            </option>
          ))}
        </SelectField>
        <TaskPicker
          single
          label="Concerns"
          hint="No task"
          value={draft.task}
          onChange={(task) => editIssue({ task })}
        />
      </div>
    </ComposeForm>
  );
}
