import type { Change } from "@/lib/evidence/change/change";
import type { Checks } from "@/lib/evidence/checks/run";

/** A `question` is a certain fact whose meaning is for a judge to settle. Its row is unknown until one allows it. */
export const DIAGNOSTICS = {
  state_drift: "failed",
  contract_changed: "failed",
  report_missing: "failed",
  commit_missing: "failed",
  commit_unreachable: "failed",
  uncommitted_changes: "failed",
  conflict_markers: "failed",
  files_missing: "failed",
  forbidden_path_changed: "failed",
  check_failed: "failed",
  claim_mismatch: "failed",
  tests_not_run: "failed",
  check_not_run: "unknown",
  check_stale: "unknown",
  exit_unknown: "unknown",
  not_verified: "unknown",
  proof_missing: "unknown",
  check_changed: "question",
  merged_work_undone: "question",
  tests_lost: "question",
  tests_bent: "question",
  tests_prove_nothing: "question",
  already_failing: "question",
  flaky_tests: "question",
  check_evaded: "question",
  unfinished: "question",
  not_proven: "question",
  criterion_unproven: "question",
} as const;
export type Diagnostic = keyof typeof DIAGNOSTICS;

export type RowState = "met" | "failed" | "unknown";

/** Hashes, paths, names and counts, by what they are. All text, so that they read back from front matter unchanged. */
export type RowData = Record<string, string[]>;

/** The most items under one key, since every judgment stores its rows. */
export const MAX_LISTED = 100;

export interface EvidenceRow {
  fact: string;
  state: RowState;
  diagnostics: string[];
  /** With the three above, all that is compared or hashed. Each diagnostic is a key, for what it is about. */
  data: RowData;
  expected: string;
  /** A sentence. Paths, hashes and commands in it stand between backticks. */
  found: string;
  source: string;
  /** A shell command that shows the same fact, run from the project root. */
  reproduce: string;
}

/** Worth a look, but it holds nothing up. */
export interface Notice {
  code: string;
  text: string;
}

/** Gives the rows of one kind that a change has: none, one, or one for each of several things. */
export type RowRule = (change: Change, known: { checks: Checks; rows: readonly EvidenceRow[] }) => EvidenceRow[];

/** One thing that keeps a row from being met. */
export interface Finding {
  diagnostic: Diagnostic | null;
  state: "failed" | "unknown" | "question" | "allowed";
  text: string;
  /** The paths, hashes or names that the text speaks of. */
  about: string[];
  /** For a question: the facts that an answer holds for. */
  keys?: string[];
}

export function finding(diagnostic: Diagnostic, text: string, about: string[] = []): Finding {
  return { diagnostic, state: DIAGNOSTICS[diagnostic], text, about };
}

export function question(asked: Finding, keys: string[], { allowed }: Pick<Change, "allowed">): Finding {
  return { ...asked, keys, state: keys.every((key) => allowed.has(key)) ? "allowed" : "question" };
}

/** Something could not be established, through no fault that has a name. */
export function doubt(text: string, about: string[] = []): Finding {
  return { diagnostic: null, state: "unknown", text, about };
}

type RowHead = Pick<EvidenceRow, "fact" | "expected" | "source" | "reproduce"> & { data?: RowData };

/** A row is met only where nothing was found against it, and a failure outranks a doubt. */
export function buildRow(head: RowHead, all: readonly Finding[], whenMet = ""): EvidenceRow {
  const inState = (...states: Finding["state"][]): Finding[] => all.filter(({ state }) => states.includes(state));
  const findings = inState("failed", "unknown", "question");
  const data = { ...head.data };
  for (const { diagnostic, about } of findings) {
    const key = diagnostic ?? "in_doubt";
    data[key] = [...(data[key] ?? []), ...about].slice(0, MAX_LISTED);
  }
  if (inState("question").length > 0) data.questions = inState("question").flatMap(({ keys = [] }) => keys);
  const allowed = inState("allowed").map(({ text }) => `Allowed: ${text}`);
  const texts = findings.length === 0 ? [whenMet, ...allowed] : findings.map(({ text }) => text);
  return {
    ...head,
    state: findings.length === 0 ? "met" : inState("failed").length > 0 ? "failed" : "unknown",
    found: texts.filter(Boolean).join(". "),
    diagnostics: [...new Set(findings.flatMap(({ diagnostic }) => diagnostic ?? []))],
    data,
  };
}

/** All that keeps it from being met is for a judge to settle. */
export function isQuestion({ state, diagnostics, data }: EvidenceRow): boolean {
  const kinds: Record<string, string> = DIAGNOSTICS;
  const isAsked = diagnostics.length > 0 && diagnostics.every((name) => kinds[name] === "question");
  return state === "unknown" && isAsked && !data.in_doubt;
}

/** What `--allow` answers. */
export function openQuestions(rows: readonly EvidenceRow[]): string[] {
  return rows.flatMap(({ data }) => data.questions ?? []);
}
