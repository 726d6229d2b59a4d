import { ADMIN, isAddressedTo } from "@/lib/base/actor";
import type { Change } from "@/lib/evidence/change/change";
import { checkNamed } from "@/lib/settings/settings";
import type { CheckRun, Checks, CheckSummary } from "./run";
import { countingRun, listRuns } from "./runs";

/** Every run of a change's checks, set against the content that it delivers. */
export function summarizeChecks(change: Change, delivered = deliveredContents(change)): Checks {
  const checks = (change.terms?.checks ?? []).map((name) => summarizeCheck(name, change, delivered));
  const conclusive = checks
    .flatMap(({ runs }) => runs)
    .filter(({ current, result }) => current && result !== "unknown");
  return { claimedTests: change.claim.tests, checks, sources: [...new Set(conclusive.map(({ agent }) => agent))] };
}

function deliveredContents({ work }: Change): string[] {
  return work.kind === "read" ? work.contents : [];
}

function summarizeCheck(name: string, change: Change, delivered: readonly string[]): CheckSummary {
  const { authors, verification, settings } = change;
  const runs = listRuns(name, change, delivered).map((run) => ({
    ...run,
    seat: run.seat ?? authors.get(run.agent) ?? null,
    byAuthor: authors.has(run.agent),
  }));
  const latest = (among: CheckRun[]): CheckRun | null => countingRun(among) ?? among.at(-1) ?? null;
  const verifies = ({ source, byAuthor, seat }: CheckRun): boolean =>
    source === "fresh" &&
    !byAuthor &&
    (seat === ADMIN || verification.seats.some((verifier) => isAddressedTo(verifier, seat ?? "")));
  return {
    name,
    command: checkNamed(name, settings)?.run ?? null,
    runs,
    author: latest(runs.filter(({ byAuthor }) => byAuthor)),
    verifier: latest(runs.filter(verifies)),
  };
}
