/** In the order shown: trouble first. */
export const DIGEST_GROUPS = {
  stuck: "Blocked or stuck",
  asked: "Asked of you",
  issues: "New issues",
  claimed: "Claimed done",
  released: "Released",
  accepted: "Accepted",
  working: "Under way",
  created: "New tasks",
  other: "Other changes",
  seats: "Seats and agents",
} as const;
export type DigestGroup = keyof typeof DIGEST_GROUPS;

export interface DigestLine {
  /** What it leads to: a task's or a judged task's file name, an issue's, request's or thread's id, a draft, or a seat. */
  link: { kind: "task" | "judgment" | "issue" | "request" | "handoff" | "draft" | "seat"; name: string };
  id: string | null;
  title: string;
  /** What happened, oldest first. */
  steps: string[];
  /** The reason given for the last step. */
  reason: string | null;
  at: string;
}

export interface Digest {
  since: string;
  until: string;
  groups: { group: DigestGroup; lines: DigestLine[] }[];
  /** How many lines there are, when that was asked for in their place. */
  count?: number;
}

export type GroupedLine = DigestLine & { group: DigestGroup };
