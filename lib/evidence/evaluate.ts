import type { Checks } from "@/lib/checks/run";
import { checksOf } from "@/lib/checks/runs";
import { standingOf } from "@/lib/judgments/standing";
import { type Dossier, ownReports, subjectOf } from "@/lib/workspace/dossier";
import { changedRows, type Evidence, evidenceOf, type EvidenceRow, type Notice } from "./evidence";
import { noticesOf } from "./notices";
import { fixedPartOf } from "./paths";
import { checkRow } from "./rows/check";
import { commandsRow } from "./rows/commands";
import { commitRow } from "./rows/commit";
import { contractRow } from "./rows/contract";
import { filesRow } from "./rows/files";
import { reportRow } from "./rows/report";
import { stageRow } from "./rows/stage";
import { untouchedRow } from "./rows/untouched";
import { verificationRow } from "./rows/verification";
import type { Work } from "./work";

export interface Assessment {
  evidence: Evidence;
  /** As they stand today, even where acceptance froze the evidence. */
  rowsNow: EvidenceRow[];
  checks: Checks;
  work: Work;
}

/** For a task none of whose rows looks at git or the disk. */
export const NO_WORK: Work = { kind: "unreadable", why: "Git and the disk were not read" };

/** A task's evidence: a pure function of its contract and the observed facts. */
export function evaluate(dossier: Dossier, work: Work): Assessment {
  const { task, original } = dossier;
  const checks = checksOf(subjectOf(dossier), work.kind === "read" ? work.contents : []);
  const rowsNow = original ? [reportRow(dossier), verificationRow(original, checks)] : rowsOf(dossier, work, checks);
  const { acceptance, verdict } = standingOf(dossier);
  const evidence =
    acceptance === "accepted" && verdict
      ? { ...evidenceOf(task.id, verdict.rows, changesSince(verdict.rows, rowsNow)), frozen: true }
      : evidenceOf(task.id, rowsNow, original ? [] : noticesOf(dossier, work, checks));
  return { evidence, rowsNow, checks, work };
}

function rowsOf(dossier: Dossier, work: Work, checks: Checks): EvidenceRow[] {
  const { task, contract, fileDigest, created } = dossier;
  const checkRows = checks.checks.map((check) => checkRow(check, checks, dossier, work));
  const isPastRelease = task.stage !== "inbox" && task.stage !== "active";
  return [
    stageRow(dossier),
    ...(fileDigest && (contract ?? task.contract) ? [contractRow(dossier)] : []),
    reportRow(dossier),
    ...(needsCommit(dossier) ? [commitRow(contract, work)] : []),
    ...(contract?.files.length ? [filesRow(contract, work)] : []),
    ...(contract?.untouched.length ? [untouchedRow(contract, work, created.at)] : []),
    ...checkRows,
    commandsRow(dossier, checkRows),
    ...(contract?.verify_by && isPastRelease ? [verificationRow(dossier, checks)] : []),
  ];
}

/** Whether any row looks at git or the disk. */
export function needsWork(dossier: Dossier): boolean {
  return subjectOf(dossier).contract !== null || needsCommit(dossier);
}

export function needsCommit(dossier: Dossier): boolean {
  return dossier.contract?.commit === true || ownReports(dossier).some(({ commits }) => commits.length > 0);
}

/** The files and folders in a worktree whose change can change a row. "" is all of it. */
export function watchedPathsOf({ contract }: Dossier, work: Work): string[] {
  if (!contract || work.kind !== "read") return [];
  if (contract.checks.length > 0 && !work.git?.delivered) return [""];
  return [...contract.files, ...contract.untouched].map(fixedPartOf);
}

/** The facts that differ from what a judge saw, other than by the task going its proper way. */
export function factsChangedSince(seen: readonly EvidenceRow[], now: readonly EvidenceRow[]): string[] {
  return changedRows(seen, now)
    .filter(({ fact, before, after }) => before && after && (before.state !== after.state || fact === "commit"))
    .map(({ fact }) => fact);
}

function changesSince(accepted: EvidenceRow[], now: EvidenceRow[]): Notice[] {
  const changed = factsChangedSince(accepted, now);
  return now
    .filter(({ fact }) => changed.includes(fact))
    .map(({ fact, state, found }) => ({
      code: "changed_since_acceptance",
      text: `Since acceptance, ${fact} is ${state}: ${found}`,
    }));
}
