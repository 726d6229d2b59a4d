import type { ReportEnvelope, TaskEnvelope } from "@/lib/fcop/envelope";
import type { Envelopes } from "@/lib/fcop/envelopes";
import { byWriting, writtenAt } from "@/lib/fcop/names";
import { attemptsOf } from "@/lib/fcop4/attempts";
import { type Family, familyOf } from "@/lib/fcop4/family";
import { headOf, replacementOf } from "@/lib/fcop4/heads";
import type { Dossier } from "./dossier";
import type { FamilyView, Lineage, Relative } from "./views";

export function lineageOf(report: ReportEnvelope, { task, reports }: Dossier): Lineage {
  const attempts = attemptsOf(task);
  const own = attempts.find(({ id }) => id === report.v4?.attempt);
  if (!own) return { attempt: null, state: "stray", replacedBy: null };
  const replacement = replacementOf(report, reports);
  if (replacement) return { attempt: own.number, state: "replaced", replacedBy: replacement.id };
  const state = own !== attempts.at(-1) ? "earlier" : headOf(task, reports).report ? "head" : "ambiguous";
  return { attempt: own.number, state, replacedBy: null };
}

export function familyViewOf(task: TaskEnvelope, envelopes: Envelopes): FamilyView | null {
  const family = familyOf(task, envelopes);
  if (!family) return null;
  const { root, branches, digest, convergence: review } = family;
  return {
    root: relativeOf(root),
    branches: branches
      .toSorted((a, b) => byWriting(a.task, b.task))
      .map((branch) => ({ ...relativeOf(branch.task), head: branch.head?.id ?? null })),
    digest,
    state: stateOf(family, envelopes),
    convergence: review && {
      id: review.id,
      by: review.actingSeat ?? review.sender,
      at: writtenAt(review),
      body: review.body,
    },
  };
}

function stateOf({ root, digest, isTerminal, convergence }: Family, envelopes: Envelopes): FamilyView["state"] {
  if (convergence && isTerminal) return "converged";
  if (envelopes.reviewsOf(root).some(({ v4 }) => v4?.kind === "convergence")) return "outdated";
  return isTerminal && digest ? "ready" : "open";
}

function relativeOf({ id, name, title, recipient, slot, stage }: TaskEnvelope): Relative {
  return { id, name, title, seat: [recipient, slot].filter(Boolean).join("."), stage };
}
