import { standingOf } from "@/lib/judgments/standing";
import { code, listed, shortHash } from "@/lib/text/words";
import { type Dossier, ownReports } from "@/lib/workspace/dossier";
import { changedRows, type Evidence, evidenceOf, type EvidenceRow, type Notice } from "./evidence";
import { fixedPartOf } from "./paths";
import { commandNotices, commandsRow } from "./rows/commands";
import { commitRow } from "./rows/commit";
import { filesRow } from "./rows/files";
import { reportRow } from "./rows/report";
import { stageRow } from "./rows/stage";
import { untouchedRow } from "./rows/untouched";
import type { Work } from "./work";

/** A task's evidence: a pure function of its contract and the observed facts. `work` is null if none is needed. */
export function evaluate(dossier: Dossier, work: Work | null): Evidence {
  const rows = rowsOf(dossier, work);
  const { acceptance, verdict } = standingOf(dossier);
  if (acceptance === "accepted" && verdict) {
    return { ...evidenceOf(dossier.task.id, verdict.rows, changesSince(verdict.rows, rows)), frozen: true };
  }
  return evidenceOf(dossier.task.id, rows, [...commitNotices(work), ...commandNotices(dossier)]);
}

/** Whether any row looks at git or the disk. */
export function needsWork(dossier: Dossier): boolean {
  return dossier.contract !== null || needsCommit(dossier);
}

export function needsCommit(dossier: Dossier): boolean {
  return dossier.contract?.commit === true || ownReports(dossier).some(({ commits }) => commits.length > 0);
}

/** The files and folders in a worktree whose change can change a row. */
export function watchedPathsOf({ contract }: Dossier): string[] {
  return [...(contract?.files ?? []), ...(contract?.untouched ?? [])].map(fixedPartOf);
}

function rowsOf(dossier: Dossier, read: Work | null): EvidenceRow[] {
  const { contract } = dossier;
  const work: Work = read ?? { kind: "unreadable", why: "Git and the disk were not read" };
  return [
    stageRow(dossier),
    reportRow(dossier),
    ...(needsCommit(dossier) ? [commitRow(contract, work)] : []),
    ...(contract?.files.length ? [filesRow(contract, work)] : []),
    ...(contract?.untouched.length ? [untouchedRow(contract, work, dossier.created.at)] : []),
    commandsRow(dossier),
  ];
}

function changesSince(accepted: EvidenceRow[], now: EvidenceRow[]): Notice[] {
  return changedRows(accepted, now).flatMap(({ fact, before, after }) =>
    after && before?.state !== after.state
      ? [{ code: "changed_since_acceptance", text: `Since acceptance, ${fact} is ${after.state}: ${after.found}` }]
      : [],
  );
}

function commitNotices(work: Work | null): Notice[] {
  const unattributed = (work?.kind === "read" && work.git?.unattributed) || [];
  if (unattributed.length === 0) return [];
  const hashes = listed(unattributed.map(({ hash }) => code(shortHash(hash))));
  return [{ code: "unattributed_commits", text: `Commits that no task is known to own: ${hashes}` }];
}
