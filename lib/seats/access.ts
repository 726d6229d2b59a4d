import { type Actor, ADMIN, type Caller, UNBOUND } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import type { Workspace } from "@/lib/tasks/workspace";
import { identify, trueCaller } from "./identity";

export function resolveActor(given: Caller, workspace: Workspace): Actor {
  const caller = trueCaller(given, workspace);
  const { channel } = caller;
  if (caller.kind === "admin") return { agent: ADMIN, seat: ADMIN, channel };
  const agent = identify(caller, workspace);
  return { agent: agent ?? "unknown", seat: (agent && workspace.ledger.currentSeat(agent)) ?? UNBOUND, channel };
}

export function isPerson(caller: Caller, workspace: Pick<Workspace, "ledger">): boolean {
  return trueCaller(caller, workspace).kind === "admin";
}

export function mayJudge({ seat }: Actor, { team }: Workspace): boolean {
  return seat === ADMIN || seat === team.leader;
}

/** The caller as it will be recorded, if it may run a command with this access. */
export function authorize(access: Access, caller: Caller, workspace: Workspace): Actor {
  const actor = resolveActor(caller, workspace);
  if (access === "anyone" || isPerson(caller, workspace)) return actor;
  if (access === "admin") {
    throw new Refusal("not_admin", "Only ADMIN, the person, may do this. Ask them to run it in their own terminal.");
  }
  if (actor.agent === "unknown") {
    throw new Refusal(
      "unbound",
      "You are an agent that Holdpoint cannot tell from others. Ask ADMIN to start you with `holdpoint launch SEAT`.",
    );
  }
  if (access !== "identified" && actor.seat === UNBOUND) {
    throw new Refusal(
      "unbound",
      `You hold no seat, so you cannot claim, dispatch, report or judge. ADMIN can seat you with \`holdpoint seat assign SEAT ${actor.agent}\`.`,
    );
  }
  if (access === "judge" && !mayJudge(actor, workspace)) {
    throw new Refusal(
      "not_judge",
      `Only ADMIN and the holder of ${workspace.team.leader} judge, and you hold ${actor.seat}. Report, and let them decide.`,
    );
  }
  return actor;
}

/** Each level includes ADMIN. `identified` is any agent that can be told from the others. */
export type Access = "anyone" | "identified" | "seated" | "judge" | "admin";
