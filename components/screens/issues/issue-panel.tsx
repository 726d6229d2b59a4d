import type { ReactNode } from "react";
import { useMayCreate } from "@/components/panels/create/composer";
import { searchWith } from "@/components/store/address";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useDraft } from "@/components/store/use-draft";
import { Badge } from "@/components/ui/badge";
import { RefusalNote } from "@/components/ui/callout";
import { FIELD } from "@/components/ui/field";
import { Form, FormFoot, SendButton } from "@/components/ui/form";
import { Link } from "@/components/ui/link";
import { Markdown } from "@/components/ui/markdown";
import { Time } from "@/components/ui/time";
import type { IssueDetail } from "@/server/commands/issues";
import { issueStateLook, severityLook } from "./looks";

const STEPS = {
  close: { label: "Close the issue", hint: "How was it resolved?", submit: "Close issue" },
  reopen: { label: "Reopen the issue", hint: "Why is it not resolved?", submit: "Reopen issue" },
};

export function IssuePanel({ issue }: { issue: IssueDetail }): ReactNode {
  const mayWrite = useMayCreate();
  const { closing, reopening } = issue;
  const step = issue.open ? "close" : "reopen";
  return (
    <article aria-label="Issue" className="relative min-h-0 min-w-0 flex-1 overflow-y-auto">
      <div className="max-w-3xl space-y-4 px-5 py-4">
        <header className="space-y-1.5">
          <code title={issue.path} className="block text-xs wrap-anywhere text-muted">
            {issue.id}
          </code>
          <h3 className="text-lg leading-snug font-semibold tracking-tight wrap-anywhere">{issue.title}</h3>
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
            <Badge {...issueStateLook(issue)} />
            <Badge {...severityLook(issue)} title="Severity" />
            <span>
              Raised by {issue.sender}, <Time at={issue.at} />
            </span>
            {issue.task && (
              <Link search={searchWith("", "task", issue.task)} className="text-accent hover:underline">
                <code>{issue.task}</code>
              </Link>
            )}
          </p>
        </header>
        {issue.body.trim() ? <Markdown text={issue.body} /> : <p className="text-muted">This issue has no text.</p>}
        {reopening && <StepNote label="Reopening" did="Reopened" {...reopening} />}
        {closing && <StepNote label="Resolution" did="Closed" {...closing} reason={closing.resolution} />}
        {mayWrite && <StepForm key={step} issue={issue} step={step} />}
      </div>
    </article>
  );
}

interface StepNoteProps {
  label: string;
  did: string;
  by: string | null;
  at: string | null;
  reason: string | null;
}

function StepNote({ label, did, by, at, reason }: StepNoteProps): ReactNode {
  return (
    <section aria-label={label} className="space-y-1 rounded-lg border bg-canvas p-3">
      <p className="text-xs font-medium text-muted">
        {did}
        {by && ` by ${by}`}
        {at && (
          <>
            , <Time at={at} />
          </>
        )}
      </p>
      {reason ? <Markdown text={reason} /> : <p className="text-muted">No reason was recorded.</p>}
    </section>
  );
}

function StepForm({ issue, step }: { issue: IssueDetail; step: keyof typeof STEPS }): ReactNode {
  const { label, hint, submit } = STEPS[step];
  const [reason, setReason] = useDraft(`issue ${step} ${issue.path}`, "");
  const command = useCommand(`issue ${step}`, () => setReason(""));
  const barrier = useWriteBarrier();
  const ready = barrier === null && !command.pending && reason.trim() !== "";
  return (
    <Form
      aria-label={label}
      className="space-y-2 border-t pt-4"
      ready={ready}
      onSend={() => command.run({ issue: issue.path, message: reason })}
    >
      <RefusalNote refusal={command.refusal} />
      <textarea
        aria-label="Reason"
        placeholder={hint}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
        className={`${FIELD} field-sizing-content max-h-40 min-h-14 resize-none`}
      />
      <FormFoot note={barrier ?? "The reason is kept with the issue."}>
        <SendButton variant="plain" disabled={!ready}>
          {submit}
        </SendButton>
      </FormFoot>
    </Form>
  );
}
