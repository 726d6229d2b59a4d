import type { ReportEnvelope, ReviewEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";

/** Whether one of the task's moves cited this file when it held other bytes. */
export function isAltered({ id, v4 }: ReportEnvelope | ReviewEnvelope, { transitions }: TaskEnvelope): boolean {
  if (!v4?.sha256) return false;
  return transitions
    .flatMap((event) => (event.v4 ? [...event.v4.evidence, event.v4.authorization] : []))
    .some((cited) => cited?.id === id && cited.sha256 !== v4.sha256);
}
