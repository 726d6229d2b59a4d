import type { EvidenceRow } from "@/lib/evidence/evidence";
import { abbreviated } from "@/lib/fcop/names";
import { isAltered } from "@/lib/fcop4/citations";
import { headOf } from "@/lib/fcop4/heads";
import { roleOf } from "@/lib/seats/seat";
import { code, shellWord } from "@/lib/text/words";
import { type Dossier, ownReports, standingReports } from "@/lib/workspace/dossier";
import { finding, rowOf } from "./row";

export function reportRow(dossier: Dossier): EvidenceRow {
  const role = roleOf(dossier.seat);
  const head = {
    fact: "report",
    expected: `A report of status done from ${role}`,
    source: "disk",
    reproduce: `grep -rl --include='REPORT-*' ${shellWord(dossier.task.id)} ${dossier.task.path.split("/", 1)[0]}`,
  };
  // The latest one speaks, so "blocked" after "done" takes the claim back.
  const latest = standingReports(dossier).at(-1);
  const missing = (why: string): EvidenceRow => rowOf(head, [finding("report_missing", why)]);
  if (!latest) return missing(whyNoneSpeaks(dossier, role));
  const id = code(abbreviated(latest.id));
  if (isAltered(latest, dossier.task)) return missing(`${id} was changed after it was submitted`);
  if (latest.status === "done") return rowOf(head, [], `${id} from ${latest.actingSeat ?? latest.sender}`);
  const status = latest.status === "unknown" ? "has no readable status" : `says ${latest.status.replace("_", " ")}`;
  return missing(`The latest, ${id}, ${status}`);
}

function whyNoneSpeaks(dossier: Dossier, role: string): string {
  const { report, fault } = headOf(dossier.task, dossier.reports);
  if (fault === "REPORT_HEAD_AMBIGUOUS")
    return "This attempt has several reports, and no one of them replaces the rest";
  if (report?.status === "overridden") return `None from ${role}; ${report.actingSeat ?? report.sender} overrode that`;
  if (report && !ownReports(dossier).includes(report)) return `The latest is from ${report.sender}, not ${role}`;
  return `None from ${role}${ownReports(dossier).length > 0 ? " since it was sent back" : ""}`;
}
