/** "41m", "3h", "12d". Hand-written files hold all sorts of dates, and one that cannot be read has no age. */
export function formatAge(since: string | null, now: number): string {
  const minutes = Math.floor((now - Date.parse(since ?? "")) / 60_000);
  if (Number.isNaN(minutes)) return "";
  if (minutes < 1) return "<1m";
  if (minutes < 60) return `${minutes}m`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / (24 * 60))}d`;
}
