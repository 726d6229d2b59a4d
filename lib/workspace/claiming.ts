import { Refusal } from "@/lib/commands/refusal";
import { isHeld, standingOf } from "@/lib/judgments/standing";
import { entriesOf } from "@/lib/ledger/entry";
import { type Actor, ADMIN, isAddressedTo } from "@/lib/seats/seat";
import { unmetDependencies } from "./dependencies";
import type { Dossier } from "./dossier";
import type { Workspace } from "./workspace";

export function checkMayClaim(actor: Actor, dossier: Dossier, workspace: Workspace): void {
  const { id, name, stage } = dossier.task;
  checkIsFor(actor, dossier);
  if (stage !== "inbox" && stage !== "active") {
    throw new Refusal(
      "wrong_stage",
      `${id} is in ${stage}, and only tasks in inbox or active can be claimed.`,
      "INVALID_TRANSITION",
    );
  }
  if (stage === "inbox") checkIsReady(dossier, workspace);
  const holder = stage === "active" ? holderOf(dossier, workspace) : null;
  if (holder && holder.agent !== actor.agent) throw claimedBy(holder, id);
  // Claiming again is how an agent returns to a task that it set aside for another.
  if (holder && workspace.ledger.stints.current(actor.agent)?.task === name) {
    throw new Refusal("already_claimed", `You have claimed ${id} already. Go on with it.`, "INVALID_TRANSITION");
  }
}

export function refusalToClaim(actor: Actor, dossier: Dossier, workspace: Workspace): Refusal | null {
  try {
    checkIsSound(dossier);
    checkMayClaim(actor, dossier, workspace);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function checkMayReport(actor: Actor, dossier: Dossier, workspace: Workspace): void {
  const { id, stage } = dossier.task;
  checkIsFor(actor, dossier);
  if (stage !== "active") {
    const advice =
      stage === "inbox" ? `Claim it first: \`holdpoint task claim ${id}\`.` : "Only active tasks take reports.";
    throw new Refusal("wrong_stage", `${id} is in ${stage}. ${advice}`, "INVALID_TRANSITION");
  }
  const holder = holderOf(dossier, workspace);
  if (holder && holder.agent !== actor.agent && actor.agent !== ADMIN) throw claimedBy(holder, id);
}

/** Refuses to work on a file that is broken or doubled, since a write could lose what the person meant. */
export function checkIsSound({ task, copies }: Dossier): void {
  if (task.fault)
    throw new Refusal(
      "unreadable",
      `${task.path} cannot be read: ${task.fault}. Correct it first.`,
      "INVALID_ENVELOPE",
    );
  const [copy] = copies;
  if (copy)
    throw new Refusal(
      "ambiguous",
      `${task.path} is also at ${copy.path}. Remove the wrong copy first.`,
      "STATE_AMBIGUOUS",
    );
}

/** The last to claim it, for as long as that agent keeps a seat that the task is addressed to. */
function holderOf({ entries, seat }: Dossier, { ledger }: Workspace): Actor | null {
  const reassigned = entries.findLastIndex((entry) => entry.type === "judgment" && entry.record.to);
  const claimant = entriesOf("task_claimed", entries.slice(reassigned + 1)).at(-1)?.by;
  const seatNow = claimant && ledger.seatOf(claimant.agent);
  return claimant && seatNow && (seatNow === ADMIN || isAddressedTo(seat, seatNow)) ? claimant : null;
}

function checkIsReady(dossier: Dossier, workspace: Workspace): void {
  const { id } = dossier.task;
  if (isHeld(dossier)) {
    throw new Refusal(
      "blocked",
      `${id} is held ("${standingOf(dossier).verdict?.reason}"). Wait for a judge to release it.`,
    );
  }
  const unmet = unmetDependencies(dossier, workspace);
  if (unmet.length === 0) return;
  const names = unmet.map((task) => (task.state === "open" ? task.id : `${task.id} (${task.state})`)).join(", ");
  throw new Refusal(
    "waiting",
    `${id} waits for ${names} to be accepted. Only a judge can change that, with \`holdpoint task amend\`.`,
  );
}

function checkIsFor(actor: Actor, dossier: Dossier): void {
  const { task, seat, original } = dossier;
  if (standingOf(dossier).acceptance === "void")
    throw new Refusal("wrong_stage", `${task.id} is void. Stop working on it.`);
  if (original?.authors.has(actor.agent)) {
    throw new Refusal("own_work", `You claimed or reported ${original.task.id}, so you cannot verify it.`);
  }
  if (actor.seat === ADMIN || isAddressedTo(seat, actor.seat)) return;
  throw new Refusal(
    "not_recipient",
    `${task.id} is addressed to ${seat}, and you hold ${actor.seat}. Leave it to them.`,
  );
}

function claimedBy({ agent, seat }: Actor, id: string): Refusal {
  const who = agent === ADMIN ? ADMIN : `${agent} (${seat})`;
  return new Refusal("already_claimed", `${id} is claimed by ${who}. Pick another task.`, "INVALID_TRANSITION");
}
