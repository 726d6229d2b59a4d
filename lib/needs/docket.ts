import { type Approval, approvalsOf } from "@/lib/approvals/approval";
import { byWriting, idOf } from "@/lib/fcop/names";
import type { JudgmentAction } from "@/lib/judgments/judgment";
import { entriesOf } from "@/lib/ledger/entry";
import { ADMIN } from "@/lib/seats/seat";
import { type ReachedLimit, reachedLimitsOf } from "@/lib/team/limits";
import { tendedSeatsOf } from "@/lib/team/status";
import { issueOf } from "@/lib/workspace/derive";
import type { OpenIssue, TaskLink } from "@/lib/workspace/views";
import type { Workspace } from "@/lib/workspace/workspace";

/** What Needs you reads besides the tasks and the seats. */
export interface Docket {
  issues: OpenIssue[];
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

export const EMPTY_DOCKET: Docket = {
  issues: [],
  approvals: [],
  overrides: [],
  limits: [],
  tended: [],
  deadTeam: null,
  dismissed: [],
};

/** A replay does not know whether the team was running. */
export function docketOf(workspace: Workspace, isTeamRunning?: boolean): Docket {
  const { envelopes, ledger } = workspace;
  return {
    issues: envelopes
      .all("ISSUE")
      .filter((issue) => !envelopes.closingOf(issue))
      .sort(byWriting)
      .map((envelope) => {
        const { id, path, title, sender, severity, task, at } = issueOf(envelope, workspace);
        return { id, path, title, sender, severity, task, at };
      }),
    approvals: approvalsOf(ledger).filter(({ state }) => state === "pending"),
    overrides: entriesOf("judgment", ledger.entries)
      .filter(({ record }) => record.override && record.by.agent !== ADMIN)
      .map(({ review, task, record: { action, by, at, reason } }) => ({
        review,
        task: { id: idOf(task), name: task },
        action,
        by: by.seat,
        at,
        reason,
      })),
    limits: reachedLimitsOf(workspace),
    tended: isTeamRunning ? tendedSeatsOf(workspace) : [],
    deadTeam: isTeamRunning === false ? (ledger.roster.run?.id ?? null) : null,
    dismissed: entriesOf("need_dismissed", ledger.entries).map(({ need }) => need),
  };
}
