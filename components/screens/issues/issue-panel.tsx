import { type ReactNode, useState } from "react";
import { useMayCreate } from "@/components/panels/create/composer";
import { searchWith } from "@/components/store/address";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Badge } from "@/components/ui/badge";
import { RefusalNote } from "@/components/ui/callout";
import { FIELD } from "@/components/ui/field";
import { Form, FormFoot, SendButton } from "@/components/ui/form";
import { Link } from "@/components/ui/link";
import { Markdown } from "@/components/ui/markdown";
import { Time } from "@/components/ui/time";
import type { Closing } from "@/lib/fcop/envelope";
import type { IssueDetail } from "@/server/commands/issues";
import { issueStateLook, severityLook } from "./looks";

export function IssuePanel({ issue }: { issue: IssueDetail }): ReactNode {
  const mayClose = useMayCreate();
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
        {issue.closing && <ClosingNote closing={issue.closing} />}
        {issue.open && mayClose && <CloseForm issue={issue} />}
      </div>
    </article>
  );
}

function ClosingNote({ closing: { by, at, resolution } }: { closing: Closing }): ReactNode {
  return (
    <section aria-label="Resolution" className="space-y-1 rounded-lg border bg-canvas p-3">
      <p className="text-xs font-medium text-muted">
        Closed{by && ` by ${by}`}
        {at && (
          <>
            , <Time at={at} />
          </>
        )}
      </p>
      {resolution ? <Markdown text={resolution} /> : <p className="text-muted">No reason was recorded.</p>}
    </section>
  );
}

function CloseForm({ issue }: { issue: IssueDetail }): ReactNode {
  const [reason, setReason] = useState("");
  const close = useCommand("issue close");
  const barrier = useWriteBarrier();
  const ready = barrier === null && !close.pending && reason.trim() !== "";
  return (
    <Form
      aria-label="Close the issue"
      className="space-y-2 border-t pt-4"
      ready={ready}
      onSend={() => close.run({ issue: issue.path, message: reason })}
    >
      <RefusalNote refusal={close.refusal} />
      <textarea
        aria-label="Reason"
        placeholder="How was it resolved?"
        value={reason}
        onChange={(event) => setReason(event.target.value)}
        className={`${FIELD} field-sizing-content max-h-40 min-h-14 resize-none`}
      />
      <FormFoot note={barrier ?? "The reason is kept in the issue’s file."}>
        <SendButton variant="plain" disabled={!ready}>
          Close issue
        </SendButton>
      </FormFoot>
    </Form>
  );
}
