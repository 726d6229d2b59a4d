import type { Problem, TaskLink } from "@/lib/tasks/workspace";

type FindingCode =
  Problem["code"] | "sync_copy" | "drift" | "rules_drift" | "hook_broken" | "hook_silent" | "clock_behind";

export interface HealthFinding extends Omit<Problem, "code"> {
  code: FindingCode;
  /** `doctor --repair` can put this right without losing anything. */
  repairable?: boolean;
  /** A line to paste, which shows the trouble or ends it. */
  command?: string;
  task?: TaskLink;
}

interface Kind {
  title: string;
  /** A notice is worth a look, but nothing in the workspace is wrong. */
  level: "problem" | "notice";
}

/** Every kind of finding, in the order shown. A new one needs a line here and an examiner in `server/health`. */
const KINDS: Record<FindingCode, Kind> = {
  lost: { title: "Missing records", level: "problem" },
  unfinished_write: { title: "Interrupted write", level: "problem" },
  judgment_edited: { title: "Edited judgments", level: "problem" },
  judgment_deleted: { title: "Deleted judgments", level: "problem" },
  evidence_edited: { title: "Cited files that were edited", level: "problem" },
  chain_broken: { title: "Gaps in the ledger", level: "problem" },
  settings_waiting: { title: "Settings to accept", level: "problem" },
  unreadable: { title: "Unreadable files", level: "problem" },
  sync_copy: { title: "Sync-conflict copies", level: "problem" },
  two_folders: { title: "Files in two folders", level: "problem" },
  drift: { title: "Drifted tasks", level: "problem" },
  repeated_id: { title: "Repeated ids", level: "problem" },
  misplaced: { title: "Misplaced files", level: "problem" },
  sender_mismatch: { title: "Senders that do not match", level: "problem" },
  rules_drift: { title: "Rules out of sync", level: "problem" },
  hook_broken: { title: "Broken hooks", level: "notice" },
  hook_silent: { title: "Silent hooks", level: "notice" },
  clock_behind: { title: "The clock", level: "notice" },
};

export function isProblem({ code }: HealthFinding): boolean {
  return KINDS[code].level === "problem";
}

export function byKind(findings: readonly HealthFinding[]): (Kind & { code: string; findings: HealthFinding[] })[] {
  return Object.entries(KINDS)
    .map(([code, kind]) => ({ ...kind, code, findings: findings.filter((finding) => finding.code === code) }))
    .filter((group) => group.findings.length > 0);
}

export interface Repair {
  path: string;
  did: string;
}
