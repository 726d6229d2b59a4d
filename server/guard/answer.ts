import { Refusal } from "@/lib/base/refusal";
import { type Approval, isInForce } from "@/lib/guard/approvals/approval";
import { shown } from "@/lib/guard/approvals/describe";
import { APPROVAL_MINUTES } from "@/lib/guard/approvals/words";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import type { Context } from "@/server/context/context";
import { editSettings } from "@/server/context/edit-settings";
import { withAutonomyRules } from "@/server/store/edit-settings-text";

export function grant(
  approval: Approval,
  { always, minutes = APPROVAL_MINUTES }: { always: boolean; minutes?: number },
  context: Context,
): void {
  const { request, line, state } = approval;
  if (state !== "pending") throw answeredAlready(approval);
  if (always) makeStanding(approval, context);
  const expires = new Date(context.now.getTime() + minutes * 60_000).toISOString();
  context.commit([{ type: "approval_granted", request, line, expires, always }]);
}

/** It also takes back an approval that has not been used yet. */
export function refuse(approval: Approval, { message = "" }: { message?: string }, context: Context): void {
  const { request, line, state, always } = approval;
  if (state === "denied" || always || !isInForce(approval, context.now.getTime())) throw answeredAlready(approval);
  context.commit([{ type: "approval_denied", request, line, reason: shown(message) }]);
}

function makeStanding({ colour, standing }: Approval, context: Context): void {
  if (standing.length === 0) {
    const cause = colour === "red" ? "This action is red, not unclassified" : "No rule can name exactly this action";
    throw new Refusal("usage", `${cause}. Approve it once, or write a rule under \`autonomy\` in ${SETTINGS_FILE}.`);
  }
  editSettings((text) => withAutonomyRules(text, standing), context);
}

function answeredAlready({ request, state, always }: Approval): Refusal {
  const next = always ? `Its rule is under \`autonomy\` in ${SETTINGS_FILE}.` : "The agent may ask again.";
  return new Refusal("not_found", `Request ${request} is no longer open: it was ${state}. ${next}`);
}
