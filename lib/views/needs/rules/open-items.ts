import type { JudgmentAction } from "@/lib/fcop/judgment-record";
import { byWriting, idFromName } from "@/lib/fcop/names";
import { type Approval, listApprovals } from "@/lib/guard/approvals/approval";
import { type Arrivals, NO_ARRIVALS } from "@/lib/sharing/arrivals";
import type { TaskLink, Workspace } from "@/lib/tasks/workspace";
import { type ReachedLimit, listReachedLimits } from "@/lib/team/limits";
import { teamHeldSeats } from "@/lib/team/status";
import { toIssue } from "@/lib/views/tasks/derive";
import type { OpenIssue } from "@/lib/views/tasks/views";

/** What Needs you reads besides the tasks and the seats. */
export interface OpenItems {
  issues: (OpenIssue & { reopenedAt?: string })[];
  /** Changes when any issue or review file does, whether or not it names a task. */
  revision: string;
  /** Of the handoffs, only those that wait. */
  arrivals: Arrivals;
  /** The red actions that wait for an answer. */
  approvals: Approval[];
  /** Every judgment that an agent made on incomplete evidence. */
  overrides: { review: string; task: TaskLink; action: JudgmentAction; by: string; at: string; reason: string }[];
  limits: ReachedLimit[];
  /** The seats of a running team. It wakes their agents, so one that has ended needs nobody. */
  tended: string[];
  /** The id of the start of a team that has ended without recording its stop. */
  deadTeam: string | null;
  /** The ids of the lines that ADMIN dismissed. */
  dismissed: string[];
}

export const NO_OPEN_ITEMS: OpenItems = {
  issues: [],
  revision: "",
  arrivals: NO_ARRIVALS,
  approvals: [],
  overrides: [],
  limits: [],
  tended: [],
  deadTeam: null,
  dismissed: [],
};

/** A replay does not know whether the team was running, or what lay in the shared folders. */
export function listOpenItems(workspace: Workspace, isTeamRunning?: boolean, arrivals = NO_ARRIVALS): OpenItems {
  const items = listUnrevisedItems(workspace, isTeamRunning, arrivals);
  const files = workspace.envelopes.listing().filter(({ type }) => type === "ISSUE" || type === "REVIEW");
  return {
    ...items,
    revision: `${files.length} ${files.reduce((latest, { modifiedAt }) => (modifiedAt > latest ? modifiedAt : latest), "")}`,
  };
}

/** For an answer that is given once. Only a page needs the revision, which rests on every review's file. */
export function listUnrevisedItems(workspace: Workspace, isTeamRunning?: boolean, arrivals = NO_ARRIVALS): OpenItems {
  const { envelopes, ledger } = workspace;
  return {
    issues: envelopes
      .all("ISSUE")
      .filter((issue) => !envelopes.findClosing(issue))
      .sort(byWriting)
      .map((envelope) => {
        const { id, path, title, sender, severity, task, at } = toIssue(envelope, workspace);
        return { id, path, title, sender, severity, task, at, reopenedAt: envelopes.findReopening(envelope)?.at };
      }),
    revision: "",
    arrivals: { ...arrivals, handoffs: arrivals.handoffs.filter(({ waits }) => waits) },
    approvals: listApprovals(ledger).filter(({ state }) => state === "pending"),
    overrides: ledger.overrides().map(({ review, task, record: { action, by, at, reason } }) => ({
      review,
      task: { id: idFromName(task), name: task },
      action,
      by: by.seat,
      at,
      reason,
    })),
    limits: listReachedLimits(workspace),
    tended: isTeamRunning ? teamHeldSeats(workspace) : [],
    deadTeam: isTeamRunning === false ? (ledger.turnLog.run?.id ?? null) : null,
    dismissed: ledger.ofType("need_dismissed").map(({ need }) => need),
  };
}
