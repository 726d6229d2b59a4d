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
    summary: "Say whether a change's passing tests can be trusted. Needs no set-up. Exits 1 unless proven or passed",
    details: [
      "It takes the checks from the base's holdpoint.yaml, or else detects them there. It learns each test's " +
        "result from node --test, Vitest, Jest, Mocha, Playwright Test, pytest, unittest, go test, cargo test and " +
        "JUnit XML. With another runner, or behind a tool that clears the environment (tox, Turborepo), it goes by " +
        "exit status.",
      "Tests are told from source by their paths. A failure counts only if it comes again. Runs are remembered by " +
        "content, failed ones for 15 minutes; installing packages or editing a .env file makes them run again.",
      "--deep takes up to five minutes. With untransformed JavaScript, Python or Go, it also marks changed lines " +
        "that never ran. Its marks never change the verdict.",
    ],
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
