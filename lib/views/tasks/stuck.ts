import { ADMIN, isAddressedTo } from "@/lib/base/actor";
import { formatAge } from "@/lib/base/age";
import { listed } from "@/lib/base/words";
import { isDoubted } from "@/lib/evidence/verdict";
import { shortId } from "@/lib/fcop/names";
import { getLiveness } from "@/lib/seats/liveness";
import type { Seat, Seats } from "@/lib/seats/seat";
import type { TaskLink } from "@/lib/tasks/workspace";
import type { Cause, Stuck, Task } from "./views";

/** What surrounds a task at one moment. */
export interface Surroundings {
  seats: Seats;
  now: number;
  taskNamed: (name: string) => Task | undefined;
}

/** No wait will ever end these. */
const DEAD_ENDS: readonly Cause[] = ["cycle", "missing", "cancelled"];

export function isDeadEnd(cause: Cause): boolean {
  return DEAD_ENDS.includes(cause);
}

/** A session's work that was thrown away, or is on main with no fact against it. Nobody need judge it. */
export function isRetired({
  origin,
  acceptance,
  landing,
  discarded,
  retired,
  evidence,
}: Task & { evidence?: { verdict: string } | null }): boolean {
  if (origin !== "session" || acceptance === "accepted") return false;
  return (
    retired ??
    discarded ??
    (landing.state === "reverted" || (landing.state === "landed" && !isDoubted(evidence?.verdict)))
  );
}

export function isOpen(task: Task): boolean {
  const { stage, acceptance } = task;
  return (
    !isRetired(task) &&
    ["inbox", "active", "review"].includes(stage) &&
    acceptance !== "void" &&
    acceptance !== "accepted"
  );
}

/** The seat whose holder has the task in hand. */
export function seatOn({ name }: Task, { seats }: Surroundings): Seat | undefined {
  return seats.seats.find(({ task }) => task?.name === name);
}

/** Why an open task is not moving, followed through what it waits for to the root cause. Null if it is. */
export function whyStuck(task: Task, scene: Surroundings): Stuck | null {
  if (!isOpen(task)) return null;
  const awaited = awaitedBy(task, scene);
  const own = ownCause(task, scene);
  if (own || awaited.length === 0) return own;

  const causes = causesBehind(task, scene);
  const root = causes.find(({ cause }) => isDeadEnd(cause)) ?? causes[0];
  if (!root) return { cause: "waiting", text: `Waits for ${listed(awaited.map(taskNumber))}`, through: awaited };
  return { ...root, text: `Waits for ${root.through.map(taskNumber).join(" → ")}: ${root.text}` };
}

function taskNumber({ id }: TaskLink): string {
  return shortId(id);
}

/** Its unmet dependencies or, once it is released, its unfinished verification. */
function awaitedBy({ stage, waitsFor, verifiedIn }: Task, scene: Surroundings): TaskLink[] {
  if (stage !== "review" || !verifiedIn) return waitsFor;
  const verification = scene.taskNamed(verifiedIn.name);
  return verification && isOpen(verification) && verification.stage !== "review" ? [verifiedIn] : [];
}

/** Depth first, and each task once. */
function causesBehind(start: Task, scene: Surroundings): Stuck[] {
  const causes: Stuck[] = [];
  const visited = new Set<string>();
  const visit = (from: Task, path: TaskLink[]): void => {
    for (const link of awaitedBy(from, scene)) {
      const through = [...path, link];
      if ([start, ...path].some(({ name }) => name === link.name)) {
        causes.push({ cause: "cycle", text: "they wait for each other", through });
        continue;
      }
      if (visited.has(link.name)) continue;
      visited.add(link.name);
      const task = scene.taskNamed(link.name);
      const own = task ? causeInAwaited(task, scene) : because("missing", "there is no such task");
      if (own) causes.push({ ...own, through });
      if (task && isOpen(task)) visit(task, through);
    }
  };
  visit(start, []);
  return causes;
}

function causeInAwaited(task: Task, scene: Surroundings): Stuck | null {
  if (task.acceptance === "void") return because("cancelled", "it was cancelled");
  if (!isOpen(task)) return because("unjudged", `it is in ${task.stage}, but nobody accepted it`);
  return ownCause(task, scene);
}

function because(cause: Cause, text: string): Stuck {
  return { cause, text, through: [] };
}

function ownCause(task: Task, scene: Surroundings): Stuck | null {
  const { stage, acceptance, lastReport, verdict } = task;
  if (acceptance === "escalated") return because("escalated", "Escalated to ADMIN");
  if (lastReport?.status === "blocked")
    return because("reported_blocked", `${lastReport.by} reports that it is blocked`);
  if (awaitsJudgment(task, scene)) return because("unjudged", "Awaits a judgment");
  const blocked = acceptance === "blocked" ? because("blocked", `Blocked: ${verdict?.reason ?? ""}`) : null;
  if (stage === "inbox") return blocked ?? (task.waitsFor.length > 0 ? null : emptySeat(task, scene));
  return stage === "active" ? (workerCause(task, scene) ?? blocked) : null;
}

/** A claim counts once it is reported, or its agent has stopped. A verification is judged with its original. */
function awaitsJudgment(task: Task, scene: Surroundings): boolean {
  if (task.verifies) return false;
  if (task.stage === "review") return awaitedBy(task, scene).length === 0;
  if (task.stage !== "active" || !task.claim) return false;
  // A session reports at the end of each turn, and the gate may then send it on.
  if (task.origin !== "session" && (task.claim.kind === "report" || task.lastReport?.status === "done")) return true;
  const presence = seatOn(task, scene)?.presence;
  return !presence || ["waiting", "ended"].includes(getLiveness(presence, scene.now));
}

function emptySeat({ seat: addressee }: Task, { seats }: Surroundings): Stuck | null {
  const held = seats.seats.filter(({ seat, holder }) => holder && isAddressedTo(addressee, seat));
  if (addressee === ADMIN || held.some(({ presence }) => presence?.state !== "ended")) return null;
  return because("empty_seat", held.length > 0 ? `${addressee}'s agent has ended` : `Nobody holds ${addressee}`);
}

function workerCause(task: Task, scene: Surroundings): Stuck | null {
  if (task.claimant === ADMIN) return null;
  const { seat, presence } = seatOn(task, scene) ?? {};
  // Nobody promised to finish a session's task.
  if (task.origin === "session" && (!presence || getLiveness(presence, scene.now) !== "prompt")) return null;
  // A task that was moved by hand has no claimant, and may well be in hand.
  if (!presence) return emptySeat(task, scene) ?? (task.claimant ? because("set_aside", "Nobody is on it") : null);
  switch (getLiveness(presence, scene.now)) {
    case "prompt":
      return because("prompt", `${seat} waits at a prompt`);
    case "quiet":
      return because("quiet", `${seat} has been quiet for ${formatAge(presence.lastSeen, scene.now)}`);
    case "waiting":
      return because("idle", `${seat} has stopped`);
    case "ended":
      return because("ended", `${seat}'s agent has ended`);
    case "working":
    case "unseen":
      return null;
  }
}
