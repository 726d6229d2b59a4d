import clsx from "clsx";
import type { ReactNode } from "react";
import { Sentence } from "@/components/ui/sentence";
import type { Approval } from "@/lib/guard/approvals/approval";
import { approvalDetails } from "@/lib/guard/approvals/words";

/** It would push the board out of sight. */
export function isLong({ line, diff }: Approval): boolean {
  return diff !== null || line.length > 180 || line.split("\n").length > 2;
}

/** The whole action that an agent asks to take, and what bears on the answer. */
export function Question({ approval, compact }: { approval: Approval; compact: boolean }): ReactNode {
  const { line, diff } = approval;
  return (
    <div className={clsx("pb-1", compact ? "flex flex-wrap items-baseline gap-x-3 gap-y-0.5" : "mt-1 space-y-1")}>
      <pre
        className={clsx(
          "rounded-md border bg-canvas px-2 font-mono text-xs whitespace-pre-wrap",
          compact ? "py-0.5" : "py-1",
        )}
      >
        {line}
        {diff && <span className="text-muted">{`\n${diff}`}</span>}
      </pre>
      <dl className={compact ? "contents text-2xs" : "space-y-0.5 text-xs"}>
        {approvalDetails(approval).map(([label, text]) => (
          <div key={label + text} className="flex gap-1.5">
            <dt className={clsx("shrink-0 text-muted", !compact && "w-21")}>{label}</dt>
            <dd className="min-w-0">{label === "Rule" ? <Sentence text={text} /> : text}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
