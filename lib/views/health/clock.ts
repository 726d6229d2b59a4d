import type { HealthFinding } from "./finding";

/** More than machines that share a folder usually differ by. */
const TOLERANCE_MS = 5 * 60_000;

/** `latest` is the latest time in the ledger. */
export function clockFindings(latest: string, now: Date): HealthFinding[] {
  if (!(Date.parse(latest) - now.getTime() > TOLERANCE_MS)) return [];
  return [
    {
      code: "clock_behind",
      path: "This machine",
      cause: `Its clock says ${now.toISOString()}, but the ledger has an entry from ${latest}`,
      remedy: "Check the clock. While it is behind, new commits and activity may not count for their task.",
    },
  ];
}
