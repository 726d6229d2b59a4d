import { shellWord } from "@/lib/base/words";
import type { Verdict } from "@/lib/evidence/verdict";
import type { Approval } from "@/lib/guard/approvals/approval";
import type { Seats } from "@/lib/seats/seat";
import type { Problem, TaskLink } from "@/lib/tasks/workspace";
import type { Surroundings } from "@/lib/views/tasks/stuck";
import type { Stuck, TaskCard } from "@/lib/views/tasks/views";
import type { OpenItems } from "./open-items";

/** Each kind with its name, most urgent first: what holds an agent up comes before what only awaits a look. */
export const NEED_KINDS = {
  prompt: "At a prompt",
  approval: "Approval",
  request: "Request",
  conflict: "Conflict",
  escalation: "Escalated",
  blocked: "Cannot go on",
  landing: "Did not land",
  limit: "Limit reached",
  claim: "To judge",
  successor: "New agent",
  stalled: "Stalled",
  override: "Override",
  settings: "Settings",
  dead_end: "Dead end",
  empty_seat: "Empty seat",
  yours: "For you",
  handoff: "Handoff",
  issue: "Issue",
  draft: "Quarantine",
} as const;

export type NeedKind = keyof typeof NEED_KINDS;

/** A command for the page to run. The server validates it like any other call. */
export interface CommandCall {
  command: string;
  input: Record<string, unknown>;
  /** The page first asks this, and sends the answer as `message`. */
  asks?: string;
}

/** One way to clear a line. `line` does it in a terminal, and `page` says what the page does instead, if anything. */
export interface NeedAction {
  label: string;
  line: string;
  page:
    | CommandCall
    | { issue: string }
    | { deny: string }
    | { address: Record<string, string | null> }
    | "open_task"
    | "show_settings"
    | "copy"
    | null;
}

export interface Need {
  /** The same for as long as its occasion lasts, and new for the next one. */
  id: string;
  kind: NeedKind;
  reason: string;
  /** The words of an agent or a file. */
  detail: string | null;
  since: string | null;
  task: TaskLink | null;
  actions: NeedAction[];
  /** The action that an agent asks to take, in full. */
  approval?: Approval;
  /** For a claim, what the evidence says of it. */
  verdict?: Verdict;
}

/** A line as a rule writes it. */
export interface NeedDraft extends Pick<Need, "kind" | "reason" | "since" | "actions" | "approval" | "verdict"> {
  /** What tells this occasion from every other of its kind. */
  key: (string | null | undefined)[];
  detail?: string | null;
  task?: TaskLink | null;
  /** The label under which ADMIN may take it off the list. Left out where only an answer will do. */
  dismiss?: string;
}

export interface Sources {
  tasks: readonly TaskCard[];
  seats: Seats;
  problems: Problem[];
  openItems: OpenItems;
}

export interface Facts extends Sources, Surroundings {
  /** The tasks that are still to be done, and why each is not moving. */
  open: { task: TaskCard; stuck: Stuck | null }[];
}

export type Rule = (facts: Facts) => NeedDraft[];

export function commandLine(command: string, ...words: string[]): string {
  return ["holdpoint", command, ...words.map(shellWord)].join(" ");
}

export function running(label: string, call: CommandCall, ...words: string[]): NeedAction {
  return { label, line: commandLine(call.command, ...words), page: call };
}

/** For a command that takes a reason. */
export function reasoning(label: string, call: Required<CommandCall>, ...words: string[]): NeedAction {
  return running(label, call, ...words, "-m", "REASON");
}
