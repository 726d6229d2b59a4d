import { type Actor, ADMIN, isAddressedTo } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { filterEntries } from "@/lib/ledger/entry";
import { isHeld, getAcceptance } from "./acceptance";
import { unmetDependencies } from "./dependencies";
import type { TaskFacts } from "./task-facts";
import type { Workspace } from "./workspace";

export function checkMayClaim(actor: Actor, taskFacts: TaskFacts, workspace: Workspace): void {
  const { id, name, stage } = taskFacts.task;
  checkIsFor(actor, taskFacts);
  if (stage !== "inbox" && stage !== "active") {
    throw new Refusal(
      "wrong_stage",
      `${id} is in ${stage}, and only tasks in inbox or active can be claimed.`,
      "INVALID_TRANSITION",
    );
  }
  if (stage === "inbox") checkIsReady(taskFacts, workspace);
  const holder = stage === "active" ? findHolder(taskFacts, workspace) : null;
  if (holder && holder.agent !== actor.agent) throw claimedBy(holder, id);
  // Claiming again is how an agent returns to a task that it set aside for another.
  if (holder && workspace.ledger.periods.current(actor.agent)?.task === name) {
    throw new Refusal("already_claimed", `You have claimed ${id} already. Go on with it.`, "INVALID_TRANSITION");
  }
}

export function refusalToClaim(actor: Actor, taskFacts: TaskFacts, workspace: Workspace): Refusal | null {
  try {
    checkIsSound(taskFacts);
    checkMayClaim(actor, taskFacts, workspace);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function checkMayReport(actor: Actor, taskFacts: TaskFacts, workspace: Workspace): void {
  const { id, stage } = taskFacts.task;
  checkIsFor(actor, taskFacts);
  if (stage !== "active") {
    const advice =
      stage === "inbox" ? `Claim it first: \`holdpoint task claim ${id}\`.` : "Only active tasks take reports.";
    throw new Refusal("wrong_stage", `${id} is in ${stage}. ${advice}`, "INVALID_TRANSITION");
  }
  const holder = findHolder(taskFacts, workspace);
  if (holder && holder.agent !== actor.agent && actor.agent !== ADMIN) throw claimedBy(holder, id);
}

/** Refuses to work on a file that is broken or doubled, since a write could lose what the person meant. */
export function checkIsSound({ task, copies }: TaskFacts): void {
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
function findHolder({ entries, seat }: TaskFacts, { ledger }: Workspace): Actor | null {
  const reassigned = entries.findLastIndex((entry) => entry.type === "judgment" && entry.record.to);
  const claimant = filterEntries("task_claimed", entries.slice(reassigned + 1)).at(-1)?.by;
  const seatNow = claimant && ledger.currentSeat(claimant.agent);
  return claimant && seatNow && (seatNow === ADMIN || isAddressedTo(seat, seatNow)) ? claimant : null;
}

function checkIsReady(taskFacts: TaskFacts, workspace: Workspace): void {
  const { id } = taskFacts.task;
  if (isHeld(taskFacts)) {
    throw new Refusal(
      "blocked",
      `${id} is held ("${getAcceptance(taskFacts).verdict?.reason}"). Wait for a judge to release it.`,
    );
  }
  const unmet = unmetDependencies(taskFacts, workspace);
  if (unmet.length === 0) return;
  const names = unmet.map((task) => (task.state === "open" ? task.id : `${task.id} (${task.state})`)).join(", ");
  throw new Refusal(
    "waiting",
    `${id} waits for ${names} to be accepted. Only a judge can change that, with \`holdpoint task amend\`.`,
  );
}

function checkIsFor(actor: Actor, taskFacts: TaskFacts): void {
  const { task, seat, original } = taskFacts;
  if (getAcceptance(taskFacts).acceptance === "void")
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
