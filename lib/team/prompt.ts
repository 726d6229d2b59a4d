import type { Approval } from "@/lib/guard/approvals/approval";
import type { Turn } from "@/lib/ledger/turns";
import type { Job, JobKind } from "./plan";
import { TURN_OUTCOME_WORDS } from "./words";

interface Briefing {
  seat: string;
  agent: string;
  job: Job;
  /** The task's brief, which holds other people's text. */
  brief: string;
  /** What the author says of its work, for a judge. */
  claim: string | null;
  /** The seat's last turn on this task. */
  last: Turn | null;
  /** What the last turn asked ADMIN for. */
  approvals: Approval[];
}

const ORDERS: Record<JobKind, (id: string) => string> = {
  work: (id) => `${id} is claimed for you. Do it, and end with \`holdpoint report ${id}\`.`,
  answer: (id) =>
    `${id} was sent back to you. Answer the last judgment in this same task, and end with \`holdpoint report ${id}\`.`,
  verify: (id) =>
    `${id} is claimed for you. It verifies another's work, so change no file. Run \`holdpoint check ${id} --fresh\`, ` +
    `and say what you saw, pass or fail, with \`holdpoint report ${id} -m "…"\`.`,
  judge: (id) =>
    [
      `${id} awaits your judgment. Do not do its work. Read \`holdpoint evidence ${id}\`, since a claim is no proof. Then run one of:`,
      `- \`holdpoint block ${id} -m "what is missing"\` sends it back to its author`,
      `- \`holdpoint release ${id}\` sends it to its verifier, if it names one who has not had it yet`,
      `- \`holdpoint accept ${id}\` closes it`,
      `- \`holdpoint escalate ${id} -m "why"\` leaves the decision to ADMIN`,
    ].join("\n"),
};

const UNATTENDED =
  "Nobody reads this conversation, so ask no questions in it. Attend to this one task, then end your turn: " +
  "you are started again when there is more. If an action needs ADMIN's approval, end your turn too.";

/** It starts with our own words, so that no program can take it for an option. */
export function promptFor({ seat, agent, job, brief, claim, last, approvals }: Briefing): string {
  const setback = last?.end && last.end.outcome !== "progress" && TURN_OUTCOME_WORDS[last.end.outcome];
  const parts = [
    `You are ${agent}, and you hold the seat ${seat} in a team that Holdpoint runs. ${UNATTENDED}`,
    ORDERS[job.kind](job.task.id),
    setback && `Your last turn on it ${setback}. Look at what is there already, and go on from it.`,
    ...approvals.map(answerTo),
    "The task's brief follows.",
    brief,
    job.kind === "judge" && claim && `## The author's claim\n\n${claim.replace(/^/gm, "> ")}`,
  ];
  // No argument can hold a NUL.
  return `${parts.filter(Boolean).join("\n\n").replaceAll("\0", "")}\n`;
}

function answerTo({ state, line, denial }: Approval): string | null {
  if (state === "approved") return `ADMIN approved this, once and exactly as it stands: ${line}`;
  return state === "denied" ? `ADMIN denied this: ${line}\nThe reason: ${denial}` : null;
}
