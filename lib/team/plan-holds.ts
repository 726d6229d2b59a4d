import type { Approval } from "@/lib/guard/approvals/approval";
import type { TurnCount, Turn } from "@/lib/ledger/turns";
import type { Limits } from "@/lib/settings/team";
import { getAcceptance } from "@/lib/tasks/acceptance";
import { type TaskFacts, standingReports } from "@/lib/tasks/task-facts";

export type Hold =
  | { why: "backoff"; until: string }
  | { why: "approval" | "blocked" | "escalated" }
  | { why: "limit"; limit: "turns" | "retries" };

const LONGEST_BACKOFF_SECONDS = 600;

/** What only a judge's next word moves on. */
export function holdForJudge(taskFacts: TaskFacts): Hold | null {
  if (getAcceptance(taskFacts).acceptance === "escalated") return { why: "escalated" };
  const report = standingReports(taskFacts).at(-1);
  if (report?.status !== "blocked") return null;
  return taskFacts.judgments.some(({ reports }) => reports.includes(report.name)) ? null : { why: "blocked" };
}

/** What an agent asked ADMIN for during a turn. */
export function askedIn(turn: Turn | null, agent: string, approvals: readonly Approval[]): Approval[] {
  if (!turn) return [];
  const { startedAt, end } = turn;
  return approvals.filter((asked) => asked.agent === agent && asked.at >= startedAt && !(end?.at && asked.at > end.at));
}

export function holdForLimits({ turns, failures, last }: TurnCount, limits: Limits): Hold | null {
  if (failures > limits.retries) return { why: "limit", limit: "retries" };
  if (turns >= limits.turns) return { why: "limit", limit: "turns" };
  if (failures === 0 || !last?.end?.at) return null;
  const seconds = Math.min(limits.backoff * 2 ** (failures - 1), Math.max(limits.backoff, LONGEST_BACKOFF_SECONDS));
  return { why: "backoff", until: new Date(Date.parse(last.end.at) + seconds * 1000).toISOString() };
}

const WAITS = {
  backoff: "Will be tried again shortly",
  approval: "Waits for your approval",
  blocked: "Reported as blocked, and waits for your answer",
  escalated: "Escalated, and waits for your decision",
};

export function describeHold(hold: Hold): string {
  return hold.why === "limit" ? `Out of ${hold.limit}` : WAITS[hold.why];
}
