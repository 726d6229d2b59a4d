import type { OwnDetail } from "@/lib/activity/event";
import { withShortIds } from "@/lib/base/actor";
import { listed } from "@/lib/base/words";
import { idFromName, shortId } from "@/lib/fcop/names";
import type { ApprovalEntry } from "@/lib/guard/approvals/approval";
import type { TeamFact } from "@/lib/ledger/entries/team";
import type { EntryOf, LedgerEntry } from "@/lib/ledger/entry";
import { JOB_WORDS, turnEnding } from "@/lib/team/words";

/** How the stream tells these ledger entries. */
type Lines<Type extends LedgerEntry["type"]> = { [Each in Type]: (entry: EntryOf<Each>) => OwnDetail };

const told = (text: string, outcome?: string): OwnDetail => ({ kind: "request", text, outcome });

const approvalLines: Lines<ApprovalEntry["type"]> = {
  approval_requested: ({ line }) => told(`Asked ADMIN to approve ${line}`),
  approval_explained: ({ line, message }) => told(`Said why it needs ${line}: ${message}`),
  approval_granted: ({ line, always }) => told(`Approved ${always ? "from now on" : "once"}: ${line}`, "approved"),
  approval_denied: ({ line, reason }) => told(`Denied ${line}${reason && `: ${reason}`}`, "denied"),
  approval_used: ({ line }) => told(`Used its approval of ${line}`),
  denial_heard: ({ line }) => told(`Heard that ADMIN denied ${line}`),
};

const handoffLines: Lines<"handoff_sent" | "handoff_read" | "handoff_closed"> = {
  handoff_sent: ({ handoff, thread, to }) => ({
    kind: "handoff",
    text: handoff === thread ? `Sent handoff ${handoff} to ${to}` : `Replied to ${to} in handoff thread ${thread}`,
  }),
  handoff_read: ({ handoffs }) => ({ kind: "handoff", text: `Read handoff ${listed(handoffs)}` }),
  handoff_closed: ({ thread }) => ({ kind: "handoff", text: `Closed handoff thread ${thread}` }),
};

const noted = (text: string, note: string): string => (note ? `${text}: ${note}` : text);

const leaseLines: Lines<"lease_taken" | "lease_dropped" | "number_claimed"> = {
  lease_taken: ({ name, note }) => ({ kind: "lease", text: noted(`Leased ${name}`, note), outcome: "taken" }),
  lease_dropped: ({ name, holder, by }) =>
    holder === by.agent
      ? { kind: "lease", text: `Dropped ${name}`, outcome: "dropped" }
      : { kind: "lease", text: `Freed ${name} from ${withShortIds(holder)}`, outcome: "freed" },
  number_claimed: ({ counter, number, note }) => ({
    kind: "lease",
    text: noted(`Claimed number ${number} of ${counter}`, note),
    outcome: "claimed",
  }),
};

const triageLines: Lines<"draft_filed" | "draft_rejected"> = {
  draft_filed: ({ draft, to }) => ({ kind: "triage", text: `Filed ${draft} as ${to}`, outcome: "filed" }),
  draft_rejected: ({ draft, reason }) => ({
    kind: "triage",
    text: `Rejected ${draft}: ${reason}`,
    outcome: "rejected",
  }),
};

const taskNumber = (task: string): string => shortId(idFromName(task));

const teamLines: Lines<TeamFact["type"]> = {
  team_started: () => ({ kind: "team", text: "Started the team", outcome: "started" }),
  team_stopped: () => ({ kind: "team", text: "Stopped the team", outcome: "stopped" }),
  turn_started: ({ seat, job, task }) => ({
    kind: "team",
    text: `Woke ${seat} to ${JOB_WORDS[job]} ${taskNumber(task)}`,
  }),
  turn_ended: ({ seat, task, outcome, detail }) => ({
    kind: "team",
    text: `${seat}'s turn on ${taskNumber(task)} ${turnEnding({ outcome, detail })}`,
    outcome,
  }),
  limit_reached: ({ seat, task, limit }) => ({
    kind: "team",
    text: `${seat} is out of ${limit} on ${taskNumber(task)}`,
    outcome: "limit",
  }),
  limit_lifted: ({ seat, task }) => ({ kind: "team", text: `Let ${seat} try ${taskNumber(task)} again` }),
  seat_paused: ({ seat }) => ({ kind: "team", text: `Paused ${seat}`, outcome: "paused" }),
  seat_resumed: ({ seat }) => ({ kind: "team", text: `Resumed ${seat}`, outcome: "resumed" }),
};

export const FEATURE_LINES = { ...approvalLines, ...handoffLines, ...leaseLines, ...triageLines, ...teamLines };
