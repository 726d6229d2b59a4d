import { hashValue } from "@/lib/base/digest";
import { changedSinceJudgment } from "@/lib/evidence/rows/compare";
import type { EvidenceRow } from "@/lib/evidence/rows/row";
import type { Decision } from "@/lib/fcop/judgment-record";
import { checkIsSeat } from "@/lib/fcop/manifest";
import type { Judgment } from "@/lib/judgments/judgment";
import { listJudgments } from "@/lib/judgments/list";
import { amendedContract } from "@/lib/tasks/contracts";
import { checkNoCycle } from "@/lib/tasks/dependencies";
import { findTaskFacts } from "@/lib/tasks/task-facts";
import type { Context } from "@/server/context/context";
import type { Handlers } from "./define";
import { judge } from "./judge";

type Name = Decision | "escalate" | "task amend" | "task reassign" | "task cancel" | "task reopen" | "judgments";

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
    judge("amend", input, context, (taskFacts, { work }) => {
      const named = input.after?.map((wanted) => context.taskFacts(wanted).task.name);
      const after = named ?? (input.clear.includes("after") ? [] : taskFacts.after);
      checkNoCycle(taskFacts.task, after, context.workspace);
      const changes = work.kind === "read" ? work.scriptChanges.map(({ fingerprint }) => fingerprint) : [];
      return {
        terms: {
          contract: amendedContract(input, taskFacts, context.workspace),
          after,
          file_digest: hashValue(taskFacts.task.contract),
          acknowledged: [...new Set([...taskFacts.acknowledged, ...changes])],
        },
      };
    }),

  judgments({ task, compare, limit = Infinity }, context) {
    const judgments = listJudgments(context.workspace, task ? context.taskFacts(task).task : undefined).slice(-limit);
    return compare ? besideToday(judgments, context) : judgments;
  },
};

async function besideToday(judgments: Judgment[], { observer, workspace }: Context): Promise<Judgment[]> {
  const today = new Map<string, EvidenceRow[]>();
  for (const name of new Set(judgments.flatMap(({ task, record }) => (record && task?.name) ?? []))) {
    const taskFacts = findTaskFacts(name, workspace);
    if (taskFacts) today.set(name, (await observer.assess(taskFacts, workspace)).rowsNow);
  }
  return judgments.map((judgment) => {
    const rows = today.get(judgment.task?.name ?? "");
    return rows && judgment.record
      ? {
          ...judgment,
          now: { rows, changed: changedSinceJudgment(judgment.record.rows, rows).map(({ fact }) => fact) },
        }
      : judgment;
  });
}
