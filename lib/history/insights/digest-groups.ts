/** In the order shown: trouble first. */
export const DIGEST_GROUPS = {
  stuck: "Blocked or stuck",
  issues: "New issues",
  claimed: "Claimed done",
  released: "Released",
  accepted: "Accepted",
  working: "Under way",
  created: "New tasks",
  other: "Other changes",
  seats: "Seats",
} as const;
export type DigestGroup = keyof typeof DIGEST_GROUPS;

export interface DigestLine {
  /** What it leads to: a task's or a judged task's file name, an issue's id, or a seat. */
  link: { kind: "task" | "judgment" | "issue" | "seat"; name: string };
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
