import { withoutDiff } from "@/lib/activity/breaches";
import type { AgentEvent, OwnDetail, StreamEvent } from "@/lib/activity/event";
import { clipped } from "@/lib/base/words";
import { describeRun } from "@/lib/evidence/checks/result";
import { abbreviated, idFromName, shortId } from "@/lib/fcop/names";
import { PAST_TENSE } from "@/lib/judgments/judgment";
import type { LedgerEntry } from "@/lib/ledger/entry";
import type { Ledger } from "@/lib/ledger/ledger";
import { FEATURE_LINES } from "./feature-lines";

export function toStreamEvent(event: AgentEvent, ledger: Ledger): StreamEvent {
  const { agent, at } = event;
  // V8 is many times slower to add keys to an object that a spread made.
  return Object.assign({}, event, { seat: ledger.seatAt(agent, at), task: ledger.periods.taskAt(agent, at) });
}

export function entryEvent(entry: LedgerEntry): StreamEvent {
  const { id, at, by } = entry;
  return { id, at, agent: by.agent, seat: by.seat, task: "task" in entry ? entry.task : null, ...describe(entry) };
}

/** An event as every live page is sent it. The rest comes on demand. */
export function shortenEvent<Event extends StreamEvent>(whole: Event): Event {
  const event = withoutDiff(whole);
  if (event.kind === "shell") return { ...event, command: clipped(event.command, 1000), output: undefined };
  return "text" in event && event.text ? { ...event, text: clipped(event.text, 1000) } : event;
}

const ENDINGS = {
  retracted: "was retracted",
  handed_over: "ended in a handover",
  given_another_seat: "ended with another seat",
  dismissed: "was dismissed",
};

function describe(entry: LedgerEntry): OwnDetail {
  const task = "task" in entry ? shortId(idFromName(entry.task)) : "";
  switch (entry.type) {
    case "settings":
      return { kind: "settings", text: "Recorded holdpoint.yaml" };
    case "connection":
      return { kind: "settings", text: `${entry.connected ? "Connected" : "Disconnected"} ${entry.tool}` };
    case "seat_assigned":
      return { kind: "seat", text: `Gave ${entry.seat} to ${entry.agent}` };
    case "seat_vacated":
      return {
        kind: "seat",
        text: entry.agent === entry.by.agent ? `Left ${entry.seat}` : `Freed ${entry.seat} from ${entry.agent}`,
      };
    case "seat_declared":
      return { kind: "seat", text: `Declared ${entry.seat}, which it was not given`, outcome: "conflict" };
    case "conflict_ended":
      return {
        kind: "seat",
        text: `The conflict of ${entry.agent} over ${entry.seat} ${ENDINGS[entry.ending]}`,
        outcome: entry.ending,
      };
    case "alias":
      return { kind: "seat", text: `${entry.alias} goes on as ${entry.agent}` };
    case "agent_started":
      return { kind: "seat", text: `Recognised ${entry.agent}${entry.tool ? ` (${entry.tool})` : ""}` };
    case "request":
      return { kind: "request", text: `Asked ADMIN for ${entry.line}` };
    case "request_answered":
      return { kind: "request", text: `${entry.approved ? "Approved" : "Denied"} ${entry.line}` };
    case "need_dismissed":
      return { kind: "request", text: `Dismissed from Needs you: ${entry.text}` };
    case "pushed_back": {
      const text = entry.about === "block" ? `Was told that ${task} is blocked` : `Was told what ${task} still lacks`;
      return { kind: "push_back", text, outcome: "pushed_back" };
    }
    case "told":
      return { kind: "seat", text: `Heard of the judgment of ${task}` };
    case "task_created":
      return { kind: "move", text: `Dispatched ${task}`, outcome: "inbox" };
    case "task_claimed":
      return { kind: "move", text: `Claimed ${task}`, outcome: "active" };
    case "delivery":
      return { kind: "report", text: `Took a snapshot of ${task}` };
    case "landing_begun":
      return { kind: "move", text: `The checks pass with ${task} on ${entry.into}` };
    case "landing":
      return { kind: "move", text: `${task}: ${entry.reason}`, outcome: entry.state };
    case "task_left":
      return { kind: "move", text: entry.retired ? `${task} is a past session` : `Left ${task}` };
    case "task_archived":
      return { kind: "move", text: `Archived ${task}`, outcome: "archive" };
    case "report":
      return {
        kind: "report",
        text: `Reported on ${task} in ${abbreviated(idFromName(entry.report))}`,
        outcome: entry.status,
      };
    case "check": {
      const where = entry.commit ? ", in a fresh checkout" : "";
      return { kind: "check", text: `${entry.name} ${describeRun(entry)}${where}`, outcome: entry.result };
    }
    case "proof": {
      const kinds = new Set(entry.findings.map(({ kind }) => kind.replaceAll("_", " ")));
      // A bent test fails on the old source too, and that is no good news.
      if (kinds.has("tests bent")) kinds.delete("proven");
      return {
        kind: "proof",
        text: `Compared the old and new tests of ${task}: ${[...kinds].join(", ") || "nothing found"}`,
      };
    }
    case "verification_closed":
      return { kind: "move", text: `Verification ${task} is ${entry.outcome}`, outcome: entry.outcome };
    case "judgment": {
      const { action, reason, override } = entry.record;
      const verdict = `${PAST_TENSE[action]} ${task}${override ? " by override" : ""}`;
      return { kind: "judgment", text: reason ? `${verdict}: ${reason}` : verdict, outcome: action };
    }
    default: {
      const { type }: { type: keyof typeof FEATURE_LINES } = entry;
      return (FEATURE_LINES[type] as (told: typeof entry) => OwnDetail)(entry);
    }
  }
}
