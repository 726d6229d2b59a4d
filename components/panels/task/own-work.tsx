import type { ReactNode } from "react";
import { useReadOnly, useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";
import { SelectField, TextArea, TextField } from "@/components/ui/field";
import { Form, FormFoot, SendButton } from "@/components/ui/form";
import { ADMIN } from "@/lib/base/actor";
import { isOpen } from "@/lib/views/tasks/stuck";
import type { TaskDetail } from "@/lib/views/tasks/views";

const STATUSES = { done: "Done", in_progress: "In progress", blocked: "Cannot go on" };
type Status = keyof typeof STATUSES;

const BLANK = { message: "", commit: "", status: "done" as Status };
const FRAME = "space-y-2 rounded-lg border bg-canvas px-3 py-2.5";

/** Claim and Report, for a task that the person is to do. */
export function OwnWork({ detail }: { detail: TaskDetail }): ReactNode {
  const { seat, claimant, stage, lastReport } = detail;
  if (useReadOnly() || !isOpen(detail)) return null;
  if (stage === "inbox" && seat === ADMIN) return <ClaimTask key={detail.name} detail={detail} />;
  const isInHand = stage === "active" && (seat === ADMIN || claimant === ADMIN) && lastReport?.status !== "done";
  return isInHand && <ReportForm key={detail.name} detail={detail} />;
}

function ClaimTask({ detail }: { detail: TaskDetail }): ReactNode {
  const claim = useCommand("task claim");
  if (detail.waitsFor.length > 0) return null;
  return (
    <section aria-label="Your task" className={FRAME}>
      <div className="flex items-center justify-between gap-3">
        <p>This task is for you. Claim it before you begin, so that your commits count for it.</p>
        <CommandButton runs={claim} input={{ task: detail.path }} variant="primary">
          Claim
        </CommandButton>
      </div>
      <RefusalNote refusal={claim.refusal} />
    </section>
  );
}

function ReportForm({ detail }: { detail: TaskDetail }): ReactNode {
  const [draft, setDraft] = useDraft(`report ${detail.name}`, BLANK);
  const report = useCommand("report", () => setDraft(BLANK));
  const barrier = useWriteBarrier();
  const { message, commit, status } = draft;
  const ready = barrier === null && !report.pending && message.trim() !== "";
  const commits = commit.split(/[\s,]+/).filter(Boolean);

  return (
    <Form
      aria-label="Your report"
      className={FRAME}
      ready={ready}
      onSend={() => report.run({ task: detail.path, message, status, commit: commits })}
    >
      <TextArea
        label="What you did"
        value={message}
        onChange={({ target }) => setDraft({ ...draft, message: target.value })}
      />
      <div className="grid grid-cols-2 gap-2">
        <SelectField
          label="Status"
          value={status}
          onChange={({ target }) => setDraft({ ...draft, status: target.value as Status })}
        >
          {Object.entries(STATUSES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </SelectField>
        <TextField
          label="Commit"
          placeholder="Optional, such as HEAD"
          spellCheck={false}
          value={commit}
          onChange={({ target }) => setDraft({ ...draft, commit: target.value })}
        />
      </div>
      <RefusalNote refusal={report.refusal} />
      <FormFoot note={barrier ?? "A report is a claim, and moves nothing."}>
        <SendButton size="small" disabled={!ready}>
          File report
        </SendButton>
      </FormFoot>
    </Form>
  );
}
