import type { ReportEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";
import { currentAttemptId } from "./attempts";

/** The one report that speaks for an attempt, or why none does. */
type Head =
  { report: ReportEnvelope; fault: null } | { report: null; fault: "REPORT_REQUIRED" | "REPORT_HEAD_AMBIGUOUS" };

/** Among a task's reports, the one of the attempt that no replacement lists. Time plays no part. */
export function findHeadReport(
  task: TaskEnvelope,
  reports: readonly ReportEnvelope[],
  attempt = currentAttemptId(task),
): Head {
  const group = reportsInAttempt(attempt, reports);
  const replacements = group.filter(isReplacement).map((report) => replacedBy(report, group));
  const replaced = new Set(replacements.flat());
  const [report, ...rivals] = group.filter((member) => !replaced.has(member));
  if (rivals.length > 0 || replacements.some(({ length }) => length !== 1)) {
    return { report: null, fault: "REPORT_HEAD_AMBIGUOUS" };
  }
  return report ? { report, fault: null } : { report: null, fault: "REPORT_REQUIRED" };
}

/** The report of the same attempt that replaces this one. */
export function findReplacement(
  report: ReportEnvelope,
  reports: readonly ReportEnvelope[],
): ReportEnvelope | undefined {
  const group = reportsInAttempt(report.v4?.attempt ?? null, reports);
  return group.find((other) => isReplacement(other) && replacedBy(other, group).includes(report));
}

function reportsInAttempt(attempt: string | null, reports: readonly ReportEnvelope[]): ReportEnvelope[] {
  return attempt === null ? [] : reports.filter(({ v4 }) => v4?.attempt === attempt);
}

function isReplacement({ v4 }: ReportEnvelope): boolean {
  return v4?.kind === "replacement";
}

function replacedBy(replacement: ReportEnvelope, group: readonly ReportEnvelope[]): ReportEnvelope[] {
  return group.filter((other) => other !== replacement && replacement.v4?.references.includes(other.id));
}
