import { byTime } from "@/lib/activity/event";
import { withoutActingAsLine } from "@/lib/fcop/acting-as";
import { entriesOf } from "@/lib/ledger/entry";
import { type Dossier, ownReports, reportedAt } from "@/lib/workspace/dossier";
import type { Acceptance, Claim } from "./judgment";
import type { JudgmentRecord } from "./record";

export interface Standing {
  acceptance: Acceptance;
  /** The judgment that decides it. */
  verdict: JudgmentRecord | null;
}

const UNJUDGED: Standing = { acceptance: "unjudged", verdict: null };

/** Acceptance comes from witnessed judgments alone, never from the folder or from what an agent says. */
export function standingOf(dossier: Dossier): Standing {
  const verdict = dossier.judgments.at(-1);
  if (!verdict) return UNJUDGED;
  if (verdict.action === "accept") return { acceptance: "accepted", verdict };
  const reportedSince = ownReports(dossier).some(
    ({ name, status }) => status === "done" && !verdict.reports.includes(name),
  );
  if (reportedSince) return UNJUDGED;
  if (verdict.action === "block") return { acceptance: "blocked", verdict };
  return verdict.stage === "inbox" ? UNJUDGED : { acceptance: "released", verdict };
}

/** The latest done report, or end of a sub-agent or turn, since the last judgment. */
export function claimOf(dossier: Dossier): Claim | null {
  const last = dossier.judgments.at(-1);
  const reported = ownReports(dossier)
    .filter(({ name, status }) => status === "done" && !last?.reports.includes(name))
    .map((report): Claim => ({
      by: report.actingSeat ?? report.sender,
      text: withoutActingAsLine(report.body),
      kind: "report",
      at: reportedAt(report, dossier),
    }));
  const claims = entriesOf("task_claimed", dossier.entries);
  const said = dossier.events.flatMap((event): Claim[] => {
    if ((event.kind !== "subagent_end" && event.kind !== "turn_end") || event.at <= (last?.at ?? "")) return [];
    const text = event.text || event.status;
    const by = claims.findLast((claim) => claim.by.agent === event.agent)?.by.seat ?? event.agent;
    return text ? [{ by, text, kind: event.kind, at: event.at }] : [];
  });
  return [...reported.slice(-1), ...said].sort(byTime).at(-1) ?? null;
}
