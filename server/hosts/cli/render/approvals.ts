import type { Approval } from "@/lib/guard/approvals/approval";
import { approvalDetails } from "@/lib/guard/approvals/words";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { indented, localTime, paragraphs, table } from "./layout";
import type { Renderers } from "./renderer";

export const approvalRenderers: Renderers<"ask"> = {
  ask: {
    text: ({ line, text }) => paragraphs(indented(line), text),
    failed: ({ state }) => state !== "approved" && state !== "not_needed",
  },
};

/** The whole action, however long, and what ADMIN should know about it. */
export function renderQuestion(approval: Approval): string {
  const action = [approval.line, approval.diff].filter(Boolean).join("\n").replace(/^/gm, "│ ");
  return `${action}\n${table(approvalDetails(approval))}`;
}

export function renderAnswer({ agent, line, state, expires, always }: Approval): string {
  if (always) return paragraphs(`Approved from now on, by a rule under autonomy in ${SETTINGS_FILE}:`, indented(line));
  const head =
    state === "approved" && expires
      ? `Approved. ${agent} may do this once, until ${localTime(expires)}:`
      : `Denied. ${agent} is told at its next try of:`;
  return paragraphs(head, indented(line));
}
