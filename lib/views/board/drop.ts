import type { Stage } from "@/lib/fcop/envelope";
import type { Decision } from "@/lib/fcop/judgment-record";
import { shortId } from "@/lib/fcop/names";
import type { TaskDetail } from "@/lib/views/tasks/views";

export type DropAction = Decision | "reopen" | "archive";

/** The action whose form a drop opens, or why there is none. */
export type Drop = { action: DropAction } | { obstacle: string };

/** The only moves there are. Whether one is open now is for the task's gates to say. */
const MOVES: Partial<Record<`${Stage}>${Stage}`, DropAction>> = {
  "active>review": "release",
  "active>done": "accept",
  "review>done": "accept",
  "review>active": "block",
  "done>active": "reopen",
  "done>archive": "archive",
};

export function resolveDrop(task: TaskDetail, to: Stage): Drop {
  const action = MOVES[`${task.stage}>${to}`];
  const open = (wanted: DropAction): boolean => task.actions.some((offer) => offer.action === wanted);
  if (action && (action === "archive" || open(action))) return { action };
  if (action === "block" && open("reopen")) return { action: "reopen" };
  return { obstacle: explainObstacle(task, to) };
}

function explainObstacle({ id, stage, seat, acceptance, verifies, contract }: TaskDetail, to: Stage): string {
  const task = `Task ${shortId(id)}`;
  if (stage === "archive" || stage === "history") return `${task} is archived, and stays where it is.`;
  if (to === "history") return "Holdpoint reads History, and moves nothing into it.";
  if (to === "archive") return "Only a task in Done can be archived.";
  if (to === "inbox") return "Nothing goes back to Inbox: to give a task to another seat, reassign it.";
  if (verifies) return `${task} verifies ${shortId(verifies.id)} and moves with its report or that task’s judgment.`;
  if (acceptance === "void") return `${task} is cancelled: reopen it first.`;
  if (stage === "inbox") return `${task} leaves Inbox when ${seat} claims it.`;
  if (stage === "done" || acceptance === "accepted") return `${task} must be reopened first, which takes it to Active.`;
  if (to === "done" && contract?.verify_by) return `${contract.verify_by} must verify it first: drop it on Review.`;
  return `${task} has no action that leads there now.`;
}
