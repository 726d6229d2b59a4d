import { capitalised } from "@/lib/base/words";
import { ADMIN } from "@/lib/base/actor";
import type { NeedAction, Facts, NeedDraft } from "./need";
import { type Cause, isDeadEnd } from "@/lib/views/tasks/stuck";
import type { TaskCard } from "@/lib/views/tasks/views";
import { named, opening, typed } from "./words";

/** The tasks that are themselves the cause. Those that wait behind them get no line of their own. */
export function stuckBy({ open }: Facts, ...causes: Cause[]): TaskCard[] {
  return open
    .filter(({ stuck }) => stuck?.through.length === 0 && causes.includes(stuck.cause))
    .map(({ task }) => task);
}

function judging(task: TaskCard): NeedAction[] {
  const { id, stage, verifies, origin, evidence } = task;
  const allow = evidence?.verdict === "question" ? ["--allow"] : [];
  const onward =
    stage === "review" || origin === "session"
      ? typed("Accept", "accept", id, ...allow)
      : typed("Release", "release", id, ...allow);
  return [opening("Judge", task), ...(verifies ? [] : [onward]), typed("Block", "block", id, "-m", "REASON")];
}

export function escalations(facts: Facts): NeedDraft[] {
  return stuckBy(facts, "escalated").map((task) => ({
    kind: "escalation",
    key: [task.name, task.verdict?.at],
    reason: `${task.verdict?.by} asks you to decide ${named(task)}`,
    detail: task.verdict?.reason,
    since: task.verdict?.at ?? task.changedAt,
    task,
    actions: judging(task),
  }));
}

export function blockedReports(facts: Facts): NeedDraft[] {
  return stuckBy(facts, "reported_blocked").map((task) => ({
    kind: "blocked",
    key: [task.name, task.lastReport?.at],
    reason: `${task.lastReport?.by} cannot go on with ${named(task)}`,
    detail: task.lastReport?.text,
    since: task.lastReport?.at ?? task.changedAt,
    task,
    actions: [opening("Open", task)],
    dismiss: "Dismiss",
  }));
}

export function claims(facts: Facts): NeedDraft[] {
  const isWorthALook = ({ origin, evidence }: TaskCard): boolean =>
    origin !== "session" || evidence?.verdict === "failed" || evidence?.verdict === "question";
  return stuckBy(facts, "unjudged")
    .filter(isWorthALook)
    .map((task) => {
      const { stage, evidence, lastReport } = task;
      const report = lastReport?.status === "done" ? lastReport : task.claim?.kind === "report" ? task.claim : null;
      const claim = report ?? task.claim;
      const since = claim?.at ?? task.stageSince ?? task.changedAt;
      const hasStopped = stage === "active" && !report;
      const what =
        stage === "review"
          ? `${named(task)} is in review`
          : `${claim?.by} ${hasStopped ? "stopped without a report on" : "reports done:"} ${named(task)}`;
      return {
        kind: "claim",
        key: [task.name, stage, claim?.at ?? task.stageSince],
        reason: what + (evidence ? ` · ${capitalised(evidence.verdict)}: ${evidence.summary}` : ""),
        detail: claim?.text,
        since,
        task,
        actions: judging(task),
        // The end of a turn may be a mere pause. A report is answered by a judgment alone.
        dismiss: hasStopped ? "Dismiss" : undefined,
      };
    });
}

export function deadEnds({ open, taskNamed }: Facts): NeedDraft[] {
  return open.flatMap(({ task, stuck }): NeedDraft[] => {
    const root = stuck?.through.at(-1);
    if (!stuck || !root) return [];
    const isOwn = stuck.cause === "cycle" ? root.name === task.name : stuck.through.length === 1;
    const rootStage = taskNamed(root.name)?.stage;
    const isUnaccepted = stuck.cause === "unjudged" && rootStage !== "active" && rootStage !== "review";
    if (!isOwn || !(isDeadEnd(stuck.cause) || isUnaccepted)) return [];
    const others = task.waitsFor.filter(({ name }) => name !== stuck.through[0]?.name);
    const terms = others.length > 0 ? others.flatMap(({ id }) => ["--after", id]) : ["--clear", "after"];
    return [
      {
        kind: "dead_end",
        // The members of a cycle share one line.
        key: stuck.cause === "cycle" ? stuck.through.map(({ name }) => name).sort() : [task.name, root.name],
        reason: `${named(task)} cannot start. ${stuck.text}`,
        since: task.changedAt,
        task,
        actions: [opening("Open", task), typed("Amend", "task amend", task.id, ...terms, "-m", "REASON")],
        dismiss: "Dismiss",
      },
    ];
  });
}

export function tasksForAdmin({ open }: Facts): NeedDraft[] {
  return open
    .filter(({ task, stuck }) => task.seat === ADMIN && task.stage === "inbox" && !stuck)
    .map(({ task }) => ({
      kind: "yours",
      key: [task.name],
      reason: `${task.actingSeat ?? task.sender} sent you ${named(task)}`,
      since: task.stageSince ?? task.changedAt,
      task,
      actions: [opening("Open", task), typed("Claim", "task claim", task.id)],
      dismiss: "Dismiss",
    }));
}
