import { type Evidence, metCount } from "@/lib/evidence/evidence";
import type { Claim } from "@/lib/judgments/judgment";
import { fingerprintOf } from "@/lib/text/fingerprint";
import { clipped } from "@/lib/text/words";
import { taskOf } from "./derive";
import type { Dossier } from "./dossier";
import { familyViewOf } from "./lineage";
import type { TaskCard } from "./views";
import type { Workspace } from "./workspace";

const CLAIM_LENGTH = 280;

export function cardOf(dossier: Dossier, evidence: Evidence | null, workspace: Workspace): TaskCard {
  const task = taskOf(dossier, workspace);
  const files = [...dossier.reports, ...workspace.envelopes.reviewsOf(dossier.task)];
  const stamps = files.map(({ path, modifiedAt, body }) => [path, modifiedAt, body.length]);
  const family = familyViewOf(dossier.task, workspace.envelopes);
  // In place, since V8 is many times slower to add keys to an object that a spread made.
  return Object.assign(task, {
    ...(family && !task.branchOf && { branches: family.branches.length }),
    claim: shortened(task.claim),
    verdict: task.verdict && { ...task.verdict, claim: shortened(task.verdict.claim) },
    evidence: evidence && {
      met: metCount(evidence.rows),
      failed: evidence.rows.filter(({ state }) => state === "failed").length,
      total: evidence.rows.length,
    },
    revision: fingerprintOf([
      substanceOf(dossier),
      stamps,
      dossier.entries.length,
      dossier.original?.entries.length,
      dossier.events.findLast(({ kind }) => kind === "shell"),
      task.claim?.at,
      task.problems,
      evidence,
      family,
    ]),
  });
}

/** What a task's file says beyond its title and priority. A page takes those from the card, and asks nothing again. */
function substanceOf({ task, created }: Dossier): unknown[] {
  const { path, sender, recipient, slot, parent, transitions, contract, after, v4, body } = task;
  return [path, sender, recipient, slot, parent, transitions, contract, after, v4, body, created.at];
}

function shortened(claim: Claim | null): Claim | null {
  return claim && { ...claim, text: clipped(claim.text, CLAIM_LENGTH) };
}
