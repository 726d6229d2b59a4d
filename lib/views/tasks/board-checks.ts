import type { CheckState } from "@/lib/evidence/checks/runs";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import type { Presence, Seats } from "@/lib/seats/seat";
import type { TaskCard } from "./views";

/** The state of each check, as a task's rows give it. */
export function checksInRows(rows: readonly EvidenceRow[]): Presence["checks"] {
  return rows.flatMap((row) =>
    row.fact.startsWith("check:") ? [{ name: row.fact.slice("check:".length), state: stateOf(row) }] : [],
  );
}

function stateOf({ state, diagnostics }: EvidenceRow): CheckState {
  if (state !== "unknown") return state === "met" ? "passed" : "failed";
  if (diagnostics.includes("check_stale")) return "stale";
  return diagnostics.includes("check_not_run") ? "not_run" : "unknown";
}

/** An agent with an open task shows that task's checks, so that its card and the board give one answer. */
export function withBoardChecks(seats: Seats, cards: readonly TaskCard[]): Seats {
  const open = cards.filter(({ checks }) => checks?.length).sort((a, b) => a.changedAt.localeCompare(b.changedAt));
  return {
    ...seats,
    seats: seats.seats.map((seat) => {
      const { presence, task, holder } = seat;
      const card = open.findLast(({ name, claimant }) => (task ? name === task.name : claimant === holder));
      if (!presence || !card) return seat;
      const checks = presence.checks.map((own) => card.checks?.find(({ name }) => name === own.name) ?? own);
      return { ...seat, presence: { ...presence, checks } };
    }),
  };
}
