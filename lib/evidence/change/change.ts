import type { AgentEvent, Exit, TestCounts } from "@/lib/activity/event";
import type { Settings } from "@/lib/settings/settings";
import type { Contract } from "./contract";
import type { Proof } from "./proof";
import type { Work } from "./work";

/** A run of a check that Holdpoint made itself. */
export interface RecordedRun {
  /** Its id. */
  run: string;
  name: string;
  command: string;
  cwd: string;
  at: string;
  by: { agent: string; seat: string };
  exit: Exit;
  result: "passed" | "failed" | "unknown";
  why: string | null;
  durationMs: number;
  tests: TestCounts | null;
  /** Digests of the content that it counts for. */
  contents: string[];
  /** The commit that was checked out for it. */
  commit: string | null;
}

/** All that evidence is made from. A task builds one, and so can anything else that delivers content. */
export interface Change {
  terms: Contract | null;
  settings: Settings;
  /** When the work began. */
  since: string;
  /** The terms ask for a commit, or the claim names one. */
  needsCommit: boolean;
  work: Work;
  /** What its author says. Never proof. */
  claim: { tests: number | null; proves: Record<string, string[]> };
  /** Each agent that worked on it, with its seat. */
  authors: ReadonlyMap<string, string | null>;
  /** What the authors did, oldest first. */
  events: readonly AgentEvent[];
  /** A judge has dealt with every command up to this time. */
  settledUntil: string;
  runs: readonly RecordedRun[];
  /** The seats whose fresh runs verify it, and whether it has come far enough to need one. */
  verification: { seats: readonly string[]; isDue: boolean };
  /** Oldest first. */
  proofs: readonly Proof[];
  /** False for work that a judge let through before Holdpoint made proofs. */
  needsProof: boolean;
  /** Somebody asked for its checks to pass, so a suite that failed before, in no named test, may be what it is to fix. */
  mayBeAFix: boolean;
  /** The keys of the questions that a judge has allowed. */
  allowed: ReadonlySet<string>;
  /** Shell commands that show a fact again. */
  reproduce: { check: (name: string) => string; proof: string; verification: string; activity: string };
}

/** The latest proof of the delivered content that covers all of its checks. */
export function currentProof({ proofs, work, terms, settings }: Change): Proof | undefined {
  if (work.kind !== "read" || settings.proof === "off") return undefined;
  return proofs.findLast(
    ({ contents, checks }) =>
      contents.some((content) => work.contents.includes(content)) &&
      (terms?.checks ?? []).every((name) => checks.includes(name)),
  );
}
