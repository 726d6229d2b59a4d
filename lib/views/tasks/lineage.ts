import type { ReportEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";
import type { Envelopes } from "@/lib/fcop/envelopes";
import { byWriting, writtenAt } from "@/lib/fcop/names";
import { listAttempts } from "@/lib/fcop4/attempts";
import { type Family, findBranchFamily } from "@/lib/fcop4/family";
import { findHeadReport, findReplacement } from "@/lib/fcop4/heads";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import type { FamilyView, Lineage, Relative } from "./views";

export function reportLineage(report: ReportEnvelope, { task, reports }: TaskFacts): Lineage {
  const attempts = listAttempts(task);
  const own = attempts.find(({ id }) => id === report.v4?.attempt);
  if (!own) return { attempt: null, state: "stray", replacedBy: null };
  const replacement = findReplacement(report, reports);
  if (replacement) return { attempt: own.number, state: "replaced", replacedBy: replacement.id };
  const state = own !== attempts.at(-1) ? "earlier" : findHeadReport(task, reports).report ? "head" : "ambiguous";
  return { attempt: own.number, state, replacedBy: null };
}

export function toFamilyView(task: TaskEnvelope, envelopes: Envelopes): FamilyView | null {
  const family = findBranchFamily(task, envelopes);
  if (!family) return null;
  const { root, branches, digest, convergence: review } = family;
  return {
    root: toRelative(root),
    branches: branches
      .toSorted((a, b) => byWriting(a.task, b.task))
      .map((branch) => ({ ...toRelative(branch.task), head: branch.head?.id ?? null })),
    digest,
    state: familyState(family, envelopes),
    convergence: review && {
      id: review.id,
      by: review.actingSeat ?? review.sender,
      at: writtenAt(review),
      body: review.body,
    },
  };
}

function familyState({ root, digest, isTerminal, convergence }: Family, envelopes: Envelopes): FamilyView["state"] {
  if (convergence && isTerminal) return "converged";
  if (envelopes.findReviews(root).some(({ v4 }) => v4?.kind === "convergence")) return "outdated";
  return isTerminal && digest ? "ready" : "open";
}

function toRelative({ id, name, title, recipient, slot, stage }: TaskEnvelope): Relative {
  return { id, name, title, seat: [recipient, slot].filter(Boolean).join("."), stage };
}
