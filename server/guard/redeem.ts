import { randomUUID } from "node:crypto";
import fs from "node:fs";
import type { Action, Folders, Reading } from "@/lib/activity/action";
import { Refusal } from "@/lib/base/refusal";
import { type Approval, approvalNamed, listApprovals, isInForce } from "@/lib/guard/approvals/approval";
import { describeAction, shown } from "@/lib/guard/approvals/describe";
import { standingRulesFor } from "@/lib/guard/approvals/standing";
import { answerFor } from "@/lib/guard/approvals/words";
import { resolveActor } from "@/lib/seats/access";
import { Context, type Session } from "@/server/context/context";
import { ifPresent } from "@/server/system/files";
import { fetchesFor } from "./last-fetch";

export interface GuardedAction {
  action: Action;
  reading: Reading;
  folders: Folders;
}

/** Uses the agent's approval of this action, or asks for one. Under the lock, so of two racing calls one is let through. */
export function redeemOrRequest(
  attempt: GuardedAction,
  session: Session,
): Promise<{ request: string; approved: boolean; reason: string }> {
  const { project, caller } = session;
  return project.write(async () => {
    const context = new Context(session, resolveActor(caller, project.workspace));
    const approval = await findOrRequest(attempt, null, context);
    const { request, line, state } = approval;
    if (state === "approved") context.commit([{ type: "approval_used", request, line }]);
    if (state === "denied") context.commit([{ type: "denial_heard", request, line }]);
    return { request, approved: state === "approved", reason: answerFor(approval) };
  });
}

/** The caller's request that is in force for this action, filed now if there is none. Needs the lock. */
export async function findOrRequest(
  attempt: GuardedAction,
  message: string | null,
  context: Context,
): Promise<Approval> {
  const { action, reading, folders } = attempt;
  const described = describeAction(action, ifPresent(() => fs.realpathSync.native(folders.cwd)) ?? folders.cwd);
  const known = listApprovals(context.workspace.ledger).findLast(
    ({ agent, digest }) => agent === context.actor.agent && digest === described.digest,
  );
  if (known && isInForce(known, context.now.getTime())) return known;

  const request = randomUUID().slice(0, 8);
  context.commit([
    {
      type: "approval_requested",
      request,
      ...described,
      colour: reading.colour === "unknown" ? "unknown" : "red",
      rule: shown(reading.rule),
      why: shown(reading.why),
      message,
      fetches: action.kind === "shell" ? await fetchesFor(action.command, folders.cwd) : [],
      standing: standingRulesFor(action, folders, context.workspace.settings),
    },
  ]);
  return filed(request, context);
}

export function filed(request: string, { workspace }: Context): Approval {
  const approval = approvalNamed(request, workspace.ledger);
  if (!approval) throw new Refusal("not_found", `There is no open request "${request}". See \`holdpoint status\`.`);
  return approval;
}
