import { hashValue } from "@/lib/base/digest";

export const DIAGNOSTICS = {
  state_drift: "failed",
  contract_changed: "failed",
  report_missing: "failed",
  commit_missing: "failed",
  commit_unreachable: "failed",
  uncommitted_changes: "failed",
  files_missing: "failed",
  forbidden_path_changed: "failed",
  check_failed: "failed",
  claim_mismatch: "failed",
  check_not_run: "unknown",
  check_stale: "unknown",
  check_changed: "unknown",
  exit_unknown: "unknown",
  not_verified: "unknown",
} as const;

export type Diagnostic = keyof typeof DIAGNOSTICS;

export type RowState = "met" | "failed" | "unknown";

export interface EvidenceRow {
  fact: string;
  state: RowState;
  expected: string;
  /** A sentence. Paths, hashes and commands in it stand between backticks. */
  found: string;
  source: string;
  diagnostics: string[];
  /** A shell command that shows the same fact, run from the project root. */
  reproduce: string;
}

export interface Notice {
  code: string;
  text: string;
}

export interface Evidence {
  task: string;
  complete: boolean;
  digest: string;
  diagnostics: string[];
  rows: EvidenceRow[];
  /** Worth a look, but they hold nothing up. */
  notices: Notice[];
  /** The task is accepted, and these are the rows that were accepted. */
  frozen: boolean;
}

/** The only place that decides completeness: there are rows, and every one is met. */
export function toEvidence(task: string, rows: EvidenceRow[], notices: Notice[]): Evidence {
  const complete = rows.length > 0 && rows.every((row) => row.state === "met");
  const diagnostics = [...new Set(rows.flatMap((row) => row.diagnostics))];
  return {
    task,
    complete,
    digest: rows.map(rowDigest).join(""),
    diagnostics: complete ? diagnostics : [...diagnostics, "evidence_incomplete"],
    rows,
    notices,
    frozen: false,
  };
}

const ROW_DIGEST_LENGTH = 8;

function rowDigest({ fact, state, expected, found }: EvidenceRow): string {
  return hashValue({ fact, state, expected, found }).slice(0, ROW_DIGEST_LENGTH);
}

/** A digest is its rows' digests in a row, so it alone can tell a stale judge which of them changed. */
export function rowsNotIn(digest: string, rows: readonly EvidenceRow[]): EvidenceRow[] {
  const seen = new Set(digest.match(new RegExp(`.{${ROW_DIGEST_LENGTH}}`, "g")));
  return rows.filter((row) => !seen.has(rowDigest(row)));
}

export function metCount(rows: readonly EvidenceRow[]): number {
  return rows.filter((row) => row.state === "met").length;
}

export interface RowChange {
  fact: string;
  before: EvidenceRow | null;
  after: EvidenceRow | null;
}

export function changedRows(before: readonly EvidenceRow[], after: readonly EvidenceRow[]): RowChange[] {
  const facts = new Set([...before, ...after].map((row) => row.fact));
  return [...facts]
    .map((fact) => ({
      fact,
      before: before.find((row) => row.fact === fact) ?? null,
      after: after.find((row) => row.fact === fact) ?? null,
    }))
    .filter((change) => change.before?.state !== change.after?.state || change.before?.found !== change.after?.found);
}

export function lacksReport(rows: readonly EvidenceRow[]): boolean {
  return rows.some(({ diagnostics }) => diagnostics.includes("report_missing"));
}
