import type { ProofFinding } from "./change/proof";
import { rowDigest } from "./rows/compare";
import type { EvidenceRow, Notice } from "./rows/row";
import { decideVerdict, type Verdict } from "./verdict";

export interface Evidence {
  /** The name of what it is about. */
  task: string;
  verdict: Verdict;
  /** The verdict, as one sentence. */
  summary: string;
  complete: boolean;
  digest: string;
  diagnostics: string[];
  rows: EvidenceRow[];
  notices: Notice[];
  /** The tests and lines that the proof speaks of. */
  findings: ProofFinding[];
  /** The work is accepted, and these are the rows that were accepted. */
  frozen: boolean;
}

/** The only place that decides completeness: there are rows, and every one is met. */
export function toEvidence(
  task: string,
  rows: EvidenceRow[],
  notices: Notice[],
  { findings = [], isClaimed = true }: { findings?: ProofFinding[]; isClaimed?: boolean } = {},
): Evidence {
  const complete = rows.length > 0 && rows.every((row) => row.state === "met");
  const diagnostics = [...new Set(rows.flatMap((row) => row.diagnostics))];
  return {
    task,
    ...decideVerdict(rows, isClaimed),
    complete,
    digest: rows.map(rowDigest).join(""),
    diagnostics: complete ? diagnostics : [...diagnostics, "evidence_incomplete"],
    rows,
    notices,
    findings,
    frozen: false,
  };
}

export function metCount(rows: readonly EvidenceRow[]): number {
  return rows.filter((row) => row.state === "met").length;
}
