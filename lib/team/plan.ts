import type { Actor } from "@/lib/base/actor";
import { byWriting } from "@/lib/fcop/names";
import { type Approval, listApprovals } from "@/lib/guard/approvals/approval";
import { awaitsJudgment } from "@/lib/judgments/todo";
import type { JOB_KINDS } from "@/lib/ledger/entries/team";
import { mayJudge } from "@/lib/seats/access";
import { agentFor, configuredTeam } from "@/lib/settings/team";
import { getAcceptance, isOver } from "@/lib/tasks/acceptance";
import { refusalToClaim } from "@/lib/tasks/claiming";
import { type TaskFacts, doneReport, gatherTaskFacts, sendsBack } from "@/lib/tasks/task-facts";
import type { Workspace } from "@/lib/tasks/workspace";
import { askedIn, type Hold, holdForJudge, holdForLimits } from "./plan-holds";

export { describeHold, type Hold } from "./plan-holds";

/** `answer` is work on a task that a judge sent back. */
export type JobKind = (typeof JOB_KINDS)[number];

export interface Job {
  kind: JobKind;
  task: { id: string; name: string; title: string };
  /** Why it may not start now. */
  hold: Hold | null;
}

export interface SeatPlan {
  seat: string;
  agent: string;
  /** In the order of running, with the job under way. */
  queue: Job[];
}

const OPEN_STAGES = new Set(["inbox", "active", "review"]);

/** Each configured seat's work: what was begun or awaits a judge, then the inbox, each by priority. */
export function planTeam(workspace: Workspace): SeatPlan[] {
  const seats = Object.keys(configuredTeam(workspace.settings).seats);
  if (seats.length === 0) return [];
  const { envelopes, ledger } = workspace;
  const pending = listApprovals(ledger).filter(({ state }) => state === "pending");
  const allTaskFacts = envelopes
    .all("TASK")
    .filter(({ stage, archived }) => OPEN_STAGES.has(stage) && !archived)
    .sort(
      (a, b) =>
        Number(a.stage === "inbox") - Number(b.stage === "inbox") ||
        a.priority.localeCompare(b.priority) ||
        byWriting(a, b),
    )
    .map((task) => gatherTaskFacts(task, workspace));
  return seats.map((seat) => {
    const actor: Actor = { agent: ledger.resolveAgent(agentFor(seat)), seat, channel: "cli" };
    const queue = allTaskFacts.flatMap((taskFacts) => jobIn(taskFacts, actor, pending, workspace) ?? []);
    return { seat, agent: actor.agent, queue };
  });
}

interface Situation {
  now: number;
  /** The name of the task that each busy seat is on. */
  running: ReadonlyMap<string, string>;
  /** Seats that are paused, or not the team's to use. */
  resting: ReadonlySet<string>;
}

/** What to start now, and when to look again if nothing else happens. */
export function nextTurns(
  plans: readonly SeatPlan[],
  { now, running, resting }: Situation,
): { starts: { seat: string; job: Job }[]; wakeAt: number | null } {
  const starts = [];
  const wakes = [];
  // One seat at a time on a task: slots do not race for it, and no judge rules while its author may still add to it.
  const taken = new Set(running.values());
  for (const { seat, queue } of plans) {
    if (running.has(seat) || resting.has(seat)) continue;
    // A seat waits out a back-off, since another task would start on top of the half-done one.
    const job = queue.find(({ task, hold }) => !taken.has(task.name) && (!hold || hold.why === "backoff"));
    if (!job) continue;
    const due = job.hold?.why === "backoff" ? Date.parse(job.hold.until) : now;
    taken.add(job.task.name);
    if (due > now) wakes.push(due);
    else starts.push({ seat, job });
  }
  return { starts, wakeAt: wakes.length > 0 ? Math.min(...wakes) : null };
}

function jobIn(taskFacts: TaskFacts, actor: Actor, pending: Approval[], workspace: Workspace): Job | null {
  const kind = jobKind(taskFacts, actor, workspace);
  if (!kind) return null;
  const { id, name, title } = taskFacts.task;
  const tally = workspace.ledger.turnLog.tally(actor.seat, name);
  const hold: Hold | null =
    (kind === "judge" ? null : holdForJudge(taskFacts)) ??
    (askedIn(tally.last, actor.agent, pending).length > 0 ? { why: "approval" } : null) ??
    holdForLimits(tally, configuredTeam(workspace.settings).limits);
  return { kind, task: { id, name, title }, hold };
}

function jobKind(taskFacts: TaskFacts, actor: Actor, workspace: Workspace): JobKind | null {
  if (isOver(taskFacts)) return null;
  if (awaitsJudgment(taskFacts, workspace)) {
    return mayJudge(actor, workspace) && !taskFacts.authors.has(actor.agent) ? "judge" : null;
  }
  const { task, original, judgments } = taskFacts;
  if (
    task.stage === "review" ||
    (task.stage === "active" && doneReport(taskFacts) && getAcceptance(taskFacts).acceptance !== "blocked")
  )
    return null;
  const isOwn = workspace.ledger.periods.current(actor.agent)?.task === task.name;
  const refusal = refusalToClaim(actor, taskFacts, workspace);
  if (refusal && !(isOwn && refusal.code === "already_claimed")) return null;
  if (original) return "verify";
  return task.stage === "active" && judgments.some((each) => sendsBack(each) && each.stage !== "inbox")
    ? "answer"
    : "work";
}
