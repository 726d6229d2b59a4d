import { amendedContract } from "@/lib/evidence/drafting";
import { factsChangedSince } from "@/lib/evidence/evaluate";
import type { EvidenceRow } from "@/lib/evidence/evidence";
import type { Judgment, Verdict } from "@/lib/judgments/judgment";
import { judgmentsOf } from "@/lib/judgments/list";
import { checkIsSeat } from "@/lib/seats/seating";
import { digestOf } from "@/lib/text/digest";
import { checkNoCycle } from "@/lib/workspace/dependencies";
import { dossierNamed } from "@/lib/workspace/dossier";
import type { Context, Handlers } from "./context";
import { judge } from "./judge";

type Name = Verdict | "escalate" | "task amend" | "task reassign" | "task cancel" | "task reopen" | "judgments";

export const judgmentHandlers: Handlers<Name> = {
  block: (input, context) => judge("block", input, context),
  release: (input, context) => judge("release", input, context),
  accept: (input, context) => judge("accept", input, context),
  escalate: (input, context) => judge("escalate", input, context),
  "task cancel": (input, context) => judge("cancel", input, context),
  "task reopen": (input, context) => judge("reopen", input, context),

  "task reassign": (input, context) =>
    judge("reassign", input, context, () => {
      checkIsSeat(input.to, context.workspace.team);
      return { to: input.to };
    }),

  "task amend": (input, context) =>
    judge("amend", input, context, (dossier, { work }) => {
      const named = input.after?.map((wanted) => context.dossier(wanted).task.name);
      const after = named ?? (input.clear.includes("after") ? [] : dossier.after);
      checkNoCycle(dossier.task, after, context.workspace);
      const changes = work.kind === "read" ? work.scriptChanges.map(({ fingerprint }) => fingerprint) : [];
      return {
        terms: {
          contract: amendedContract(input, dossier, context.workspace),
          after,
          file_digest: digestOf(dossier.task.contract),
          acknowledged: [...new Set([...dossier.acknowledged, ...changes])],
        },
      };
    }),

  judgments({ task, compare, limit = Infinity }, context) {
    const judgments = judgmentsOf(context.workspace, task ? context.dossier(task).task : undefined).slice(-limit);
    return compare ? besideToday(judgments, context) : judgments;
  },
};

async function besideToday(judgments: Judgment[], { observer, workspace }: Context): Promise<Judgment[]> {
  const today = new Map<string, EvidenceRow[]>();
  for (const name of new Set(judgments.flatMap(({ task, record }) => (record && task?.name) ?? []))) {
    const dossier = dossierNamed(name, workspace);
    if (dossier) today.set(name, (await observer.assess(dossier, workspace)).rowsNow);
  }
  return judgments.map((judgment) => {
    const rows = today.get(judgment.task?.name ?? "");
    return rows && judgment.record
      ? { ...judgment, now: { rows, changed: factsChangedSince(judgment.record.rows, rows) } }
      : judgment;
  });
}
