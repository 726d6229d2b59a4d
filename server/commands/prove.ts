import * as z from "zod";
import type { Evidence } from "@/lib/evidence/evidence";
import { renderEvidence } from "@/server/commands/text/evidence";
import { renderMarkdown } from "@/server/commands/text/evidence-markdown";
import { renderSarif } from "@/server/commands/text/evidence-sarif";
import { defineCommand } from "./define";
import { deepField, revisionField } from "./fields";

const FORMATS = { text: renderEvidence, markdown: renderMarkdown, sarif: renderSarif };

export const proveCommands = {
  prove: defineCommand({
    summary: "Say whether a branch's green can be trusted. Needs no set-up. Exits 1 unless complete",
    example: "holdpoint prove my-branch --base main",
    section: "start",
    access: "anyone",
    writes: false,
    long: true,
    needsWorkspace: false,
    terminalOnly: true,
    input: z.strictObject({
      rev: revisionField.optional().describe("a branch or commit; the working files, if left out"),
      base: revisionField.optional().describe("what it is to be merged into; the main branch, if left out"),
      format: z.enum(["text", "markdown", "sarif"]).default("text").describe("text, markdown or sarif"),
      deep: deepField,
    }),
    positional: ["rev"],
    progress: "Reading the change",
    async run({ rev, base, deep }, { session, workspace }): Promise<Evidence> {
      const { proveRevision } = await import("@/server/evidence/proof/prove-revision");
      const { worktree, signal, onProgress } = session;
      return proveRevision({ worktree, revision: rev, base, deep, fallback: workspace.settings, signal, onProgress });
    },
    text: (evidence, { format = "text" }) => FORMATS[format](evidence),
    failed: ({ complete }) => !complete,
  }),
};
