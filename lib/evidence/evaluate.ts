import { globBase } from "@/lib/base/globs";
import { type Change, currentProof } from "./change/change";
import type { Contract } from "./change/contract";
import type { ProofFinding } from "./change/proof";
import type { Work } from "./change/work";
import type { Checks } from "./checks/run";
import { summarizeChecks } from "./checks/summary";
import { listNotices } from "./notices";
import { checkRows } from "./rows/check";
import { commandsRows } from "./rows/commands";
import { commitRows } from "./rows/commit";
import { criteriaRows } from "./rows/criteria";
import { proofRows } from "./rows/proof";
import { filesRows } from "./rows/files";
import type { Notice, EvidenceRow, RowRule } from "./rows/row";
import { untouchedRows } from "./rows/untouched";
import { verificationRows } from "./rows/verification";

/** In the order shown. A rule may read the rows before its own. */
const ROWS: RowRule[] = [
  commitRows,
  filesRows,
  untouchedRows,
  checkRows,
  proofRows,
  criteriaRows,
  commandsRows,
  verificationRows,
];

export interface Evaluation {
  rows: EvidenceRow[];
  notices: Notice[];
  checks: Checks;
  findings: ProofFinding[];
}

/** What the facts say about a change. It reads nothing else: no file, no clock and no task. */
export function evaluate(change: Change): Evaluation {
  const checks = summarizeChecks(change);
  const rows: EvidenceRow[] = [];
  for (const rule of ROWS) rows.push(...rule(change, { checks, rows }));
  return { rows, notices: listNotices(change, checks), checks, findings: currentProof(change)?.findings ?? [] };
}

/** The files and folders in a worktree whose change can change a row. "" is all of it. */
export function watchedPaths(terms: Contract | null, work: Work): string[] {
  if (!terms || work.kind !== "read") return [];
  if (terms.checks.length > 0 && !work.git?.delivered) return [""];
  return [...terms.files, ...terms.untouched].map(globBase);
}
