import { formatDuration } from "./duration";

/** "41m", "3h", "12d". Hand-written files hold all sorts of dates, and one that cannot be read has no age. */
export function formatAge(since: string | null, now: number): string {
  const ms = now - Date.parse(since ?? "");
  return Number.isNaN(ms) ? "" : formatDuration(ms, "age");
}
