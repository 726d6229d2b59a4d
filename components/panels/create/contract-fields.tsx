import type { ComponentProps, ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { SelectField, TextArea } from "@/components/ui/field";
import type { TaskDefaults } from "@/server/commands/task-form";
import type { TaskFormValues } from "./drafts";
import { PathPicker } from "./pickers";

interface ContractFieldsProps {
  draft: TaskFormValues;
  defaults: TaskDefaults;
  onEdit: (change: Partial<TaskFormValues>) => void;
}

/** The terms that the task's evidence will be measured against. */
export function ContractFields({ draft, defaults, onEdit }: ContractFieldsProps): ReactNode {
  const { seats } = useWorkspace((state) => state.seats);
  const { contract } = defaults;
  const checks = draft.checks ?? contract.checks;
  const commit = contract.commit && draft.commit !== false;
  const usualVerifier = commit && checks.length > 0 && contract.verify_by;

  return (
    <section aria-label="Contract" className="space-y-3 border-t bg-canvas px-4 pt-3 pb-4 text-xs">
      <h3 className="font-semibold">
        Contract <span className="ml-1 font-normal text-muted">What “done” must show</span>
      </h3>
      <div className="flex flex-wrap items-center gap-1.5">
        <Tick
          checked={commit}
          disabled={!contract.commit}
          title={contract.commit ? undefined : "This project has no git repository, or its settings ask for no commit"}
          onChange={(event) => onEdit({ commit: event.target.checked })}
        >
          A commit
        </Tick>
        {defaults.checks.map(({ name, run }) => (
          <Tick
            key={name}
            title={run}
            checked={checks.includes(name)}
            onChange={({ target }) =>
              onEdit({ checks: target.checked ? [...checks, name] : checks.filter((other) => other !== name) })
            }
          >
            {name}
            <code className="truncate font-normal text-muted">{run}</code>
          </Tick>
        ))}
        {defaults.checks.length === 0 && (
          <p className="ml-1 text-muted">
            Name <code>checks</code> in <code>holdpoint.yaml</code> to require them here.
          </p>
        )}
      </div>
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-[minmax(0,3fr)_minmax(0,3fr)_minmax(0,2fr)]">
        <PathPicker
          label="Required files"
          hint="A path or glob"
          value={draft.files}
          onChange={(files) => onEdit({ files })}
        />
        <PathPicker
          label="Do not touch"
          hint="A path or glob"
          value={draft.untouched}
          onChange={(untouched) => onEdit({ untouched })}
        />
        <SelectField
          label="Verifier"
          value={draft.verifier}
          onChange={(event) => onEdit({ verifier: event.target.value })}
        >
          <option value="">{usualVerifier ? `${usualVerifier} (default)` : "Nobody"}</option>
          {seats.map(({ seat }) => (
            <option key={seat}>{seat}</option>
          ))}
        </SelectField>
      </div>
      <TextArea
        label="Criteria"
        rows={2}
        placeholder="What must be true, one on each line"
        value={draft.criteria}
        onChange={(event) => onEdit({ criteria: event.target.value })}
      />
      {contract.untouched.length > 0 && (
        <p className="wrap-anywhere text-muted">
          No task in this project may touch <code>{contract.untouched.join(", ")}</code>.
        </p>
      )}
    </section>
  );
}

function Tick({ title, children, ...input }: ComponentProps<"input">): ReactNode {
  return (
    <label
      title={title}
      className="flex h-7 max-w-64 cursor-pointer items-center gap-1.5 rounded-md border bg-surface px-2 font-medium whitespace-nowrap has-disabled:cursor-default has-disabled:opacity-45"
    >
      <input type="checkbox" className="accent-accent" {...input} />
      {children}
    </label>
  );
}
