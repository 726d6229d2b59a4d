import { capitalised } from "@/lib/base/words";
import { ADMIN } from "@/lib/base/actor";
import { isDoubted } from "@/lib/evidence/verdict";
import { type Facts, type NeedAction, type NeedDraft, reasoning, running } from "./need";
import { findDeadEnd } from "@/lib/views/tasks/waiting";
import type { Cause, TaskCard } from "@/lib/views/tasks/views";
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

function verdictWords({ evidence }: TaskCard): string {
  return evidence ? ` · ${capitalised(evidence.verdict)}: ${evidence.summary}` : "";
}

export function escalations(facts: Facts): NeedDraft[] {
  return stuckBy(facts, "escalated").map((task) => ({
    kind: "escalation",
    key: [task.name, task.verdict?.at],
    reason: `${task.verdict?.by} asks you to decide ${named(task)}${verdictWords(task)}`,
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
  const isWorthALook = ({ origin, evidence, answersJudge }: TaskCard): boolean =>
    origin !== "session" || answersJudge === true || isDoubted(evidence?.verdict);
  return stuckBy(facts, "unjudged")
    .filter(isWorthALook)
    .map((task) => {
      const { stage, lastReport } = task;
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
        reason: what + verdictWords(task),
        detail: claim?.text,
        since,
        task,
        verdict: task.evidence?.verdict,
        actions: judging(task),
        // The end of a turn may be a mere pause. A report is answered by a judgment alone.
        dismiss: hasStopped ? "Dismiss" : undefined,
      };
    });
}

export function deadEnds(facts: Facts): NeedDraft[] {
  return facts.open.flatMap(({ task, stuck: why }): NeedDraft[] => {
    const deadEnd = findDeadEnd(task, facts, why);
    if (!deadEnd) return [];
    const { stuck, kept, cure } = deadEnd;
    const terms = kept.length > 0 ? kept.flatMap(({ id }) => ["--after", id]) : ["--clear", "after"];
    return [
      {
        kind: "dead_end",
        // The members of a cycle share one line.
        key:
          stuck.cause === "cycle"
            ? stuck.through.map(({ name }) => name).sort()
            : [task.name, stuck.through.at(-1)?.name],
        reason: `${named(task)} cannot start. ${stuck.text}`,
        since: task.changedAt,
        task,
        actions: [opening("Open", task), reasoning("Stop waiting", cure, task.id, ...terms)],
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
      actions: [
        opening("Open", task),
        running("Claim", { command: "task claim", input: { task: task.path } }, task.id),
      ],
      dismiss: "Dismiss",
    }));
}
