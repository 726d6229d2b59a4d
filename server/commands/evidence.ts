import * as z from "zod";
import type { Evidence } from "@/lib/evidence/evidence";
import { renderEvidence } from "@/server/commands/text/evidence";
import { defineCommand } from "./define";
import { taskField } from "./fields";

export const evidenceCommands = {
  evidence: defineCommand({
    summary: "Show what the facts say about a task. Exits 1 unless every row is met",
    example: "holdpoint evidence 19",
    section: "see",
    access: "anyone",
    writes: false,
    input: z.strictObject({ task: taskField }),
    positional: ["task"],
    readsOneTask: true,
    progress: "Gathering the evidence",
    mcp: { description: "Show what the facts say about a task: each row is met, failed or unknown" },
    run: ({ task }, context): Promise<Evidence> =>
      context.observer.evidence(context.taskFacts(task), context.workspace),
    text: renderEvidence,
    failed: ({ complete }) => !complete,
  }),
};
