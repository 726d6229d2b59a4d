import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Time } from "@/components/ui/time";
import type { Evidence } from "@/lib/evidence/evidence";
import type { Judgment } from "@/lib/judgments/judgment";
import { FactsSeen } from "./facts-seen";
import { decisionLook, INTEGRITY_WARNINGS, JUDGE_LOOKS, OVERRIDE } from "./looks";

export function JudgmentCard({ judgment, evidence }: { judgment: Judgment; evidence: Evidence }): ReactNode {
  const { record, humanApproval, reason } = judgment;
  const warning = INTEGRITY_WARNINGS[judgment.integrity];
  return (
    <article
      data-judgment={judgment.action ?? judgment.decision}
      data-judge={judgment.judge}
      className={clsx(
        "space-y-2 rounded-lg border p-2.5",
        judgment.judge === "other" && "border-dashed border-line-strong",
      )}
    >
      <div className="flex flex-wrap items-center gap-1">
        <Badge {...decisionLook(judgment)} title={judgment.id} />
        {record?.override && <Badge {...OVERRIDE} />}
        {record?.own_work && <Badge tone="caution" label="Own work" title="The judge also did the work" />}
        <span className="ml-auto text-2xs text-muted">
          <Time at={judgment.at} />
        </span>
      </div>
      <Judge judgment={judgment} />
      {reason && <p className="max-h-48 overflow-y-auto wrap-anywhere whitespace-pre-wrap">{reason}</p>}
      {humanApproval && (
        <p className="text-xs text-muted">
          The file records a human approval by {humanApproval.approver}: {humanApproval.decision}
        </p>
      )}
      {warning && <Callout tone={judgment.judge === "other" ? "neutral" : "caution"}>{warning}</Callout>}
      {record && <FactsSeen record={record} evidence={evidence} />}
    </article>
  );
}

function Judge({ judgment: { judge, by, record } }: { judgment: Judgment }): ReactNode {
  const { label, icon: Icon, avatar } = JUDGE_LOOKS[judge];
  return (
    <p title={record ? `Through the ${record.by.channel}` : undefined} className="flex items-center gap-1.5 text-xs">
      <span className={clsx("grid size-5 shrink-0 place-items-center", avatar)}>
        <Icon className="size-3" />
      </span>
      <span className="truncate">
        <span className="font-semibold">{by}</span>{" "}
        <span className="text-muted">{judge === "agent" && record ? `${label} ${record.by.agent}` : label}</span>
      </span>
    </p>
  );
}
