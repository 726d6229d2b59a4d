import { GitPullRequestArrow } from "lucide-react";
import type { Look } from "@/components/ui/badge";
import type { Diagnostic } from "@/lib/evidence/rows/row";
import type { Verdict } from "@/lib/evidence/verdict";
import type { CardEvidence, TaskCard } from "@/lib/views/tasks/views";
import { VERDICT_LOOKS } from "./evidence";
import { acceptanceLook, landingLook, shownClaim } from "./task";

/** What stands against "done", in a few words. Of several, the first is named. */
const GAPS: Partial<Record<Verdict, Partial<Record<Diagnostic, string>>>> = {
  failed: {
    check_failed: "A check fails",
    tests_not_run: "Tests did not run",
    claim_mismatch: "The claim is wrong",
    forbidden_path_changed: "Forbidden change",
    conflict_markers: "Conflict markers",
    commit_missing: "No commit",
    files_missing: "Files are missing",
    uncommitted_changes: "Not all committed",
  },
  question: {
    tests_bent: "A test was changed",
    tests_lost: "A test is gone",
    check_evaded: "A check is evaded",
    check_changed: "A check was changed",
    merged_work_undone: "Undoes other work",
    tests_prove_nothing: "Tests prove nothing",
    unfinished: "Looks unfinished",
    criterion_unproven: "A criterion is open",
    already_failing: "Failed before too",
    flaky_tests: "A test is flaky",
    not_proven: "Not proven",
  },
  unknown: {
    check_not_run: "Not checked",
    check_stale: "Checks are stale",
    not_verified: "Not verified",
  },
};

export type CardBadge = Look & { title?: string };

export function evidenceBadge({ verdict, diagnostics, summary }: CardEvidence): CardBadge {
  const look = VERDICT_LOOKS[verdict];
  const gap = Object.entries(GAPS[verdict] ?? {}).find(([diagnostic]) => diagnostics.includes(diagnostic));
  const usual = verdict === "passed" ? "Passed, not proven" : look.label;
  return { ...look, label: gap?.[1] ?? usual, title: `${look.label}: ${summary}` };
}

/** A card's one badge. Work that is under way has none until something is claimed or contradicted. */
export function cardBadge(card: TaskCard, branch = "main"): CardBadge | null {
  const { evidence, stage, acceptance } = card;
  const landing = landingLook(card, branch);
  if (landing && (landing.tone === "fail" || !evidence)) return { ...landing, title: card.landing.reason };
  if (evidence) {
    const isUnderWay = evidence.verdict === "unknown" && stage === "active" && !shownClaim(card);
    return isUnderWay ? null : evidenceBadge(evidence);
  }
  if (acceptance === "accepted" && card.unlanded) {
    return { label: `Not on ${branch}`, tone: "accent", icon: GitPullRequestArrow };
  }
  return acceptance === "unjudged" && ["inbox", "active"].includes(stage) ? null : acceptanceLook(card);
}
