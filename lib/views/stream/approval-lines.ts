import type { OwnDetail } from "@/lib/activity/event";
import type { ApprovalEntry } from "@/lib/guard/approvals/approval";
import type { Lines } from "./lines";

const told = (text: string, outcome?: string): OwnDetail => ({ kind: "request", text, outcome });

export const approvalLines: Lines<ApprovalEntry["type"]> = {
  approval_requested: ({ line }) => told(`Asked ADMIN to approve ${line}`),
  approval_explained: ({ line, message }) => told(`Said why it needs ${line}: ${message}`),
  approval_granted: ({ line, always }) => told(`Approved ${always ? "from now on" : "once"}: ${line}`, "approved"),
  approval_denied: ({ line, reason }) => told(`Denied ${line}${reason && `: ${reason}`}`, "denied"),
  approval_used: ({ line }) => told(`Used its approval of ${line}`),
  denial_heard: ({ line }) => told(`Heard that ADMIN denied ${line}`),
};
