import { seatRole } from "@/lib/base/actor";
import { code, shellWord } from "@/lib/base/words";
import { type EvidenceRow, finding, buildRow } from "@/lib/evidence/rows/row";
import { abbreviated } from "@/lib/fcop/names";
import { isAltered } from "@/lib/fcop4/citations";
import { findHeadReport } from "@/lib/fcop4/heads";
import { isMidTurn } from "./session";
import { type TaskFacts, ownReports, standingReports } from "@/lib/tasks/task-facts";

export function reportRow(taskFacts: TaskFacts): EvidenceRow {
  const role = seatRole(taskFacts.seat);
  // The latest one speaks, so "blocked" after "done" takes the claim back.
  const latest = standingReports(taskFacts).at(-1);
  const head = {
    fact: "report",
    expected: `A report of status done from ${role}`,
    source: "disk",
    reproduce: `grep -rl --include='REPORT-*' ${shellWord(taskFacts.task.id)} ${taskFacts.task.path.split("/", 1)[0]}`,
    data: { report: latest ? [latest.id, latest.status] : [] },
  };
  const missing = (why: string): EvidenceRow => buildRow(head, [finding("report_missing", why)]);
  const wasSentBack = !latest && ownReports(taskFacts).length > 0;
  if (isMidTurn(taskFacts) && !wasSentBack)
    return { ...missing("Its agent has not said that it is done"), data: { report: [] } };
  if (!latest) return missing(whyNoneSpeaks(taskFacts, role));
  const id = code(abbreviated(latest.id));
  if (isAltered(latest, taskFacts.task)) return missing(`${id} was changed after it was submitted`);
  if (latest.status === "done") return buildRow(head, [], `${id} from ${latest.actingSeat ?? latest.sender}`);
  const status = latest.status === "unknown" ? "has no readable status" : `says ${latest.status.replace("_", " ")}`;
  return missing(`The latest, ${id}, ${status}`);
}

function whyNoneSpeaks(taskFacts: TaskFacts, role: string): string {
  const { report, fault } = findHeadReport(taskFacts.task, taskFacts.reports);
  if (fault === "REPORT_HEAD_AMBIGUOUS")
    return "This attempt has several reports, and no one of them replaces the rest";
  if (report?.status === "overridden") return `None from ${role}; ${report.actingSeat ?? report.sender} overrode that`;
  if (report && !ownReports(taskFacts).includes(report)) return `The latest is from ${report.sender}, not ${role}`;
  return `None from ${role}${ownReports(taskFacts).length > 0 ? " since it was sent back" : ""}`;
}

export function lacksReport(rows: readonly EvidenceRow[]): boolean {
  return rows.some(({ diagnostics }) => diagnostics.includes("report_missing"));
}
