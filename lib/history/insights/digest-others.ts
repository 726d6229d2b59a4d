import { byTime } from "@/lib/activity/event";
import { withShortIds } from "@/lib/base/actor";
import { groupedBy } from "@/lib/base/lists";
import { clipped, oneLine } from "@/lib/base/words";
import type { IssueEnvelope } from "@/lib/fcop/envelope";
import type { Chronology } from "@/lib/history/replay/rewind";
import type { LedgerEntry } from "@/lib/ledger/entry";
import type { Arrivals } from "@/lib/sharing/arrivals";
import type { Workspace } from "@/lib/tasks/workspace";
import type { DigestGroup, DigestLine, GroupedLine } from "./digest-groups";

type Subject = Pick<DigestLine, "link" | "id" | "title">;

/** One thing that happened to something other than a task. */
interface Step {
  subject: Subject;
  at: string;
  group: DigestGroup;
  text: string;
  reason?: string | null;
}

const TEXT_LENGTH = 160;

/** A line for each issue, request, handoff thread, draft, seat and agent that has news. */
export function otherLines(
  workspace: Workspace,
  chronology: Chronology,
  { handoffs, drafts }: Arrivals,
  { since, isNews }: { since: string; isNews: (happening: { at: string }) => boolean },
): GroupedLine[] {
  const steps = [
    ...workspace.envelopes.all("ISSUE").flatMap((issue) => issueSteps(issue, workspace, chronology)),
    ...workspace.ledger.since(since).filter(isNews).flatMap(entrySteps),
    ...handoffs.map(({ thread, topic, from, at }): Step => ({
      subject: about("handoff", thread, topic),
      at,
      group: "asked",
      text: `Handoff from ${from}`,
    })),
    ...drafts.map(({ path, at }): Step => ({
      subject: about("draft", path),
      at,
      group: "asked",
      text: "Left in quarantine",
    })),
    ...endSteps(workspace),
  ];
  const key = ({ subject: { link, title } }: Step): string => `${link.kind} ${link.name} ${title}`;
  return [...groupedBy(steps.filter(isNews).sort(byTime), key).values()].map((own) => {
    const { subject, group, at, reason } = own.reduce((_, next) => next);
    // A team's agent ends after every turn.
    const texts = own.map(({ text }) => text).filter((text, index, all) => text !== all[index - 1]);
    return { ...subject, group, steps: texts, reason: reason ? brief(reason) : null, at };
  });
}

function brief(text: string): string {
  return clipped(oneLine(text), TEXT_LENGTH);
}

function about(kind: DigestLine["link"]["kind"], name: string, title = name): Subject {
  return { link: { kind, name }, id: null, title: brief(title) };
}

function issueSteps(issue: IssueEnvelope, { envelopes }: Workspace, chronology: Chronology): Step[] {
  const { id, title, sender, severity, modifiedAt } = issue;
  const subject: Subject = { link: { kind: "issue", name: id }, id, title };
  const steps: Step[] = [
    { subject, at: chronology.createdAt(issue), group: "issues", text: `Raised by ${sender} (${severity})` },
  ];
  const did = (deed: string, by: string | null): string => (by ? `${deed} by ${by}` : deed);
  const reopening = envelopes.findReopening(issue);
  if (reopening)
    steps.push({
      subject,
      at: reopening.at,
      group: "issues",
      text: did("Reopened", reopening.by),
      reason: reopening.reason,
    });
  const closing = envelopes.findClosing(issue);
  if (closing)
    steps.push({
      subject,
      at: closing.at ?? modifiedAt,
      group: "other",
      text: did("Closed", closing.by),
      reason: closing.resolution,
    });
  return steps;
}

const SEAT_STEPS = { seat_assigned: "Given to", seat_vacated: "Left by", seat_declared: "Asked for by" };

function entrySteps(entry: LedgerEntry): Step[] {
  const { at, by } = entry;
  switch (entry.type) {
    case "seat_assigned":
    case "seat_vacated":
    case "seat_declared":
      return [
        {
          subject: about("seat", entry.seat),
          at,
          group: "seats",
          text: `${SEAT_STEPS[entry.type]} ${clipped(entry.agent, 20)}`,
        },
      ];
    case "approval_requested":
    case "request":
      return [
        {
          subject: about("request", entry.request, entry.line),
          at,
          group: "asked",
          text: `Approval asked by ${by.seat}`,
        },
      ];
    case "approval_granted":
    case "approval_denied":
    case "request_answered": {
      const isApproved = entry.type === "request_answered" ? entry.approved : entry.type === "approval_granted";
      return [
        {
          subject: about("request", entry.request, entry.line),
          at,
          group: "other",
          text: isApproved ? "Approved" : "Denied",
        },
      ];
    }
    case "draft_filed":
      return [{ subject: about("draft", entry.draft), at, group: "other", text: `Filed as ${entry.to} by ${by.seat}` }];
    case "draft_rejected":
      return [
        {
          subject: about("draft", entry.draft),
          at,
          group: "other",
          text: `Rejected by ${by.seat}`,
          reason: entry.reason,
        },
      ];
    default:
      return [];
  }
}

/** An agent with no seat gets a line of its own. */
function endSteps({ activity, ledger }: Workspace): Step[] {
  return activity.agents().flatMap((agent) =>
    activity
      .by(agent)
      .filter(({ kind }) => kind === "session_end")
      .map(({ at }): Step => {
        const seat = ledger.seatAt(agent, at);
        return {
          subject: about("seat", seat ?? withShortIds(agent)),
          at,
          group: "seats",
          text: seat ? "Its agent ended" : "Ended",
        };
      }),
  );
}
