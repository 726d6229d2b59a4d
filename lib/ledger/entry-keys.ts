import { ADMIN } from "@/lib/base/actor";
import type { LedgerEntry } from "./entry";

/** The keys under which `Ledger` finds an entry: one for each question that it answers. */
export function keysOf(entry: LedgerEntry): string[] {
  const { type, by } = entry;
  const keys = [`type ${type}`, `by ${by.agent}`, `${type} by ${by.agent}`];
  keys.push("task" in entry ? `task ${entry.task}` : "no task");
  if (type === "report" || type === "judgment") keys.push(`file ${type === "report" ? entry.report : entry.review}`);
  for (const series of new Set(namesIn(entry).map(seriesOf))) keys.push(`names ${series}`);
  if (type === "report" || type === "landing_begun")
    for (const hash of new Set(type === "report" ? entry.commits : entry.made)) keys.push(`commit ${hash}`);
  if (type === "judgment" && entry.record.override && entry.record.by.agent !== ADMIN) keys.push("override");
  if (type === "judgment" && entry.record.action === "cancel") keys.push("cancel");
  if (type === "landing" && entry.state !== "landed") keys.push("failed landing");
  return keys;
}

export function namesIn(entry: LedgerEntry): string[] {
  if (entry.type === "report") return [entry.report, entry.task];
  if (entry.type === "judgment") return [entry.review, entry.task];
  return entry.type === "task_created" || entry.type === "task_claimed" ? [entry.task] : [];
}

export function seriesOf(name: string): string {
  return /^[A-Z]+-\d{8}(?=-)/i.exec(name)?.[0].toUpperCase() ?? "";
}
