import type { Exit, TestCounts } from "@/lib/activity/event";
import type { Check } from "@/lib/settings/settings";

/** One run of one named check, by whoever and however. */
export interface CheckRun {
  id: string;
  name: string;
  at: string;
  agent: string;
  seat: string | null;
  /** From weakest to strongest: told by a hook, run by Holdpoint on the working files, run in a clean checkout. */
  source: "hook" | "holdpoint" | "fresh";
  exit: Exit;
  /** Why the result is not known, where the exit alone does not say. */
  why: string | null;
  result: "passed" | "failed" | "unknown";
  durationMs: number | null;
  tests: TestCounts | null;
  /** The commit that was checked out for it. */
  commit: string | null;
  /** It ran on the content that the task delivers. Any other run is stale. */
  current: boolean;
  byAuthor: boolean;
}

/** A contract's check, as its sources tell it. */
export interface CheckSummary {
  name: string;
  /** Null if the accepted settings have no such check. */
  command: string | null;
  /** Oldest first. */
  runs: CheckRun[];
  /** The author's latest run and the verifier's latest fresh run, on the delivered content where there is one. */
  author: CheckRun | null;
  verifier: CheckRun | null;
}

export interface Checks {
  /** The count in the latest done report. The agent's words, so never a source. */
  claimedTests: number | null;
  checks: CheckSummary[];
  /** The agents whose own runs, on the delivered content, gave a result. Six runs by one agent are one source. */
  sources: string[];
}

export interface Checked {
  runs: CheckRun[];
  /** Says where the checks ran, if that needs saying. */
  note: string | null;
}

/** The words that every spelling of a check holds. Looking for them is far cheaper than parsing a line. */
export function checkWords({ run }: Check): string[] {
  return (run.match(/[\w-]+/g) ?? []).filter((word) => word !== "run");
}
