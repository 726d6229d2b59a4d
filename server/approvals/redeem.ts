import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { type Approval, approvalNamed, approvalsOf, isInForce } from "@/lib/approvals/approval";
import { describeAction, shown } from "@/lib/approvals/describe";
import { standingRulesFor } from "@/lib/approvals/standing";
import { answerFor } from "@/lib/approvals/words";
import { Refusal } from "@/lib/commands/refusal";
import type { Action, Ground, Reading } from "@/lib/policy/action";
import { actorOf } from "@/lib/seats/access";
import { Context, type Session } from "@/server/commands/context";
import { ifPresent } from "@/server/store/files";
import { fetchesFor } from "./last-fetch";

export interface Attempt {
  action: Action;
  reading: Reading;
  ground: Ground;
}

/** Uses the agent's approval of this action, or asks for one. Under the lock, so of two racing calls one is let through. */
export function redeemOrRequest(
  attempt: Attempt,
  session: Session,
): Promise<{ request: string; approved: boolean; reason: string }> {
  const { project, caller } = session;
  return project.write(async () => {
    const context = new Context(session, actorOf(caller, project.workspace));
    const approval = await findOrRequest(attempt, null, context);
    const { request, line, state } = approval;
    if (state === "approved") context.commit([{ type: "approval_used", request, line }]);
    if (state === "denied") context.commit([{ type: "denial_heard", request, line }]);
    return { request, approved: state === "approved", reason: answerFor(approval) };
  });
}

/** The caller's request that is in force for this action, filed now if there is none. Needs the lock. */
export async function findOrRequest(attempt: Attempt, message: string | null, context: Context): Promise<Approval> {
  const { action, reading, ground } = attempt;
  const described = describeAction(action, ifPresent(() => fs.realpathSync(ground.cwd)) ?? ground.cwd);
  const known = approvalsOf(context.workspace.ledger).findLast(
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
      fetches: action.kind === "shell" ? await fetchesFor(action.command, ground.cwd) : [],
      standing: standingRulesFor(action, ground, context.workspace.settings),
    },
  ]);
  return filed(request, context);
}

export function filed(request: string, { workspace }: Context): Approval {
  const approval = approvalNamed(request, workspace.ledger);
  if (!approval) throw new Refusal("not_found", `There is no open request "${request}". See \`holdpoint status\`.`);
  return approval;
}
