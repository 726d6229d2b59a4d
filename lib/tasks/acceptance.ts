import { byTime } from "@/lib/activity/event";
import { withoutActingAsLine } from "@/lib/fcop/acting-as";
import type { Claim, JudgmentRecord } from "@/lib/fcop/judgment-record";
import { filterEntries } from "@/lib/ledger/entry";
import { currentReports, type TaskFacts, reportedAt } from "./task-facts";

interface AcceptanceState {
  acceptance: Acceptance;
  /** The judgment that decides it. */
  verdict: JudgmentRecord | null;
}

/** A turn that ended in one of these ways claims nothing. */
const CUT_SHORT = new Set(["error", "interrupted", "aborted", "cancelled"]);

const UNJUDGED: AcceptanceState = { acceptance: "unjudged", verdict: null };

/** Amending and reassigning change a task's terms. Every other judgment answers its claim. */
function lastDecision({ judgments }: Pick<TaskFacts, "judgments">): JudgmentRecord | undefined {
  return judgments.findLast(({ action }) => action !== "amend" && action !== "reassign");
}

/** Acceptance comes from witnessed judgments alone, never from the folder or from what an agent says. */
export function getAcceptance(taskFacts: TaskFacts): AcceptanceState {
  const [closed] = filterEntries("verification_closed", taskFacts.entries);
  if (closed) return { acceptance: closed.outcome, verdict: null };
  const verdict = lastDecision(taskFacts);
  if (!verdict || verdict.action === "reopen") return UNJUDGED;
  if (verdict.action === "accept") return { acceptance: "accepted", verdict };
  if (verdict.action === "cancel") return { acceptance: "void", verdict };
  const repeats = filterEntries("report", taskFacts.entries).flatMap((entry) => (entry.repeats ? entry.report : []));
  const reportedSince = currentReports(taskFacts).some(
    ({ name, status }) => status === "done" && !verdict.reports.includes(name) && !repeats.includes(name),
  );
  if (reportedSince) return UNJUDGED;
  if (verdict.action === "block") return { acceptance: "blocked", verdict };
  if (verdict.action === "escalate") return { acceptance: "escalated", verdict };
  return verdict.stage === "inbox" ? UNJUDGED : { acceptance: "released", verdict };
}

/** In the inbox, such a task cannot be claimed until a judge releases it. */
export function isHeld(taskFacts: TaskFacts): boolean {
  const action = lastDecision(taskFacts)?.action;
  return action === "block" || action === "escalate";
}

/** Accepted or void, which the ledger alone decides. */
export function isOver({ entries }: Pick<TaskFacts, "entries">): boolean {
  const action = lastDecision({ judgments: filterEntries("judgment", entries).map(({ record }) => record) })?.action;
  return action === "accept" || action === "cancel" || entries.some(({ type }) => type === "verification_closed");
}

/** The latest done report, or end of a sub-agent or turn, since the last judgment. */
export function latestClaim(taskFacts: TaskFacts): Claim | null {
  const last = lastDecision(taskFacts);
  const reported = currentReports(taskFacts)
    .filter(({ name, status }) => status === "done" && !last?.reports.includes(name))
    .map((report): Claim => ({
      by: report.actingSeat ?? report.sender,
      text: withoutActingAsLine(report.body),
      kind: "report",
      at: reportedAt(report, taskFacts),
    }));
  const claims = filterEntries("task_claimed", taskFacts.entries);
  // A session reports at each turn's end, so its earlier events hold no later claim.
  const events = (reported.length > 0 && taskFacts.heldEvents) || taskFacts.events;
  const said = events.flatMap((event): Claim[] => {
    if ((event.kind !== "subagent_end" && event.kind !== "turn_end") || event.at <= (last?.at ?? "")) return [];
    if (CUT_SHORT.has(event.status ?? "")) return [];
    const text = event.text || event.status;
    const by = claims.findLast((claim) => claim.by.agent === event.agent)?.by.seat ?? event.agent;
    return text ? [{ by, text, kind: event.kind, at: event.at }] : [];
  });
  return [...reported.slice(-1), ...said].sort(byTime).at(-1) ?? null;
}

export type Acceptance = "unjudged" | "blocked" | "escalated" | "released" | "accepted" | "void";
