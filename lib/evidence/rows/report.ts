import type { EvidenceRow } from "@/lib/evidence/evidence";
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
  if (latest?.status === "done")
    return rowOf(head, [], `${code(latest.id)} from ${latest.actingSeat ?? latest.sender}`);
  if (latest) {
    const status = latest.status === "unknown" ? "has no readable status" : `says ${latest.status.replace("_", " ")}`;
    return rowOf(head, [finding("report_missing", `The latest, ${code(latest.id)}, ${status}`)]);
  }
  const since = ownReports(dossier).length > 0 ? " since it was sent back" : "";
  return rowOf(head, [finding("report_missing", `None from ${role}${since}`)]);
}
