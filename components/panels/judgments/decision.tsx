import clsx from "clsx";
import type { ReactNode } from "react";
import { History } from "lucide-react";
import { decisionLook, INTEGRITY_WARNINGS, JUDGE_LOOKS, OVERRIDE } from "@/components/parts/looks/judgment";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Sentence } from "@/components/ui/sentence";
import { Time } from "@/components/ui/time";
import { describeLineComment } from "@/lib/fcop/line-comment";
import type { Judgment } from "@/lib/judgments/judgment";
import { Terms } from "./terms";

/** Who decided what and why, and whether it counts. */
export function Decision({ judgment }: { judgment: Judgment }): ReactNode {
  const { record, humanApproval, reason, integrity } = judgment;
  const warning = INTEGRITY_WARNINGS[integrity];
  return (
    <>
      <div className="flex flex-wrap items-center gap-1">
        <Badge {...decisionLook(judgment)} title={judgment.id} />
        {record?.to && <span className="text-xs font-medium">to {record.to}</span>}
        {record?.override && <Badge {...OVERRIDE} />}
        {record?.own_work && <Badge tone="caution" label="Own work" title="The judge also did the work" />}
        <span className="ml-auto flex items-center gap-1 text-2xs text-muted">
          <Time at={judgment.at} />
          <ReplayLink judgment={judgment} />
        </span>
      </div>
      <Judge judgment={judgment} />
      {reason && (
        <p className="max-h-48 overflow-y-auto wrap-anywhere whitespace-pre-wrap">
          <Sentence text={reason} />
        </p>
      )}
      {record?.comments?.map((comment, index) => (
        <p key={index} className="border-l-2 pl-2 text-xs wrap-anywhere whitespace-pre-wrap">
          <Sentence text={describeLineComment(comment)} />
        </p>
      ))}
      {record?.terms && <Terms terms={record.terms} />}
      {humanApproval && (
        <p className="text-xs text-muted">
          The file records a human approval by {humanApproval.approver}: {humanApproval.decision}
        </p>
      )}
      {warning && <Callout tone={integrity === "unwitnessed" ? "neutral" : "caution"}>{warning}</Callout>}
    </>
  );
}

function Judge({ judgment: { judge, by, record } }: { judgment: Judgment }): ReactNode {
  const { label, icon: Icon, avatar } = JUDGE_LOOKS[judge];
  return (
    <p title={record ? `Through the ${record.by.channel}` : undefined} className="flex items-center gap-1.5 text-xs">
      <span className={clsx("grid size-5 shrink-0 place-items-center", avatar)}>
        <Icon className="size-3" />
      </span>
      <span className="min-w-0 wrap-anywhere">
        <span className="font-semibold">{by}</span>{" "}
        <span className="text-muted">{judge === "agent" && record ? `${label} ${record.by.agent}` : label}</span>
      </span>
    </p>
  );
}

function ReplayLink({ judgment: { at, task } }: { judgment: Judgment }): ReactNode {
  const params = new URLSearchParams({ view: "replay", at, ...(task && { task: task.name }) });
  return (
    <Link
      search={`?${params.toString()}`}
      aria-label="Replay this moment"
      title="Replay this moment"
      className="rounded p-0.5 text-muted hover:bg-wash hover:text-accent"
    >
      <History />
    </Link>
  );
}
