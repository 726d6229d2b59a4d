import * as z from "zod";
import type { Draft } from "@/lib/sharing/quarantine/draft";
import { returning } from "./define";

export interface Triaged {
  outcome: "filed" | "rejected";
  draft: string;
  /** Where it is now. */
  to: string;
}

const pathField = z.string().trim().min(1).max(1000);

export const triageCommands = {
  triage: returning<Draft[] | Triaged>()({
    summary: "List the drafts in _inbox/, or file or reject one",
    example: "holdpoint triage 2026-08-05-codex-retries.md --to docs/retries.md",
    // Anyone may list. The handler asks for a seat, and takes the lock, to decide.
    access: "anyone",
    writes: true,
    long: true,
    positional: ["file"],
    input: z.strictObject({
      file: pathField.optional().describe("a draft's name or path. Without it, the drafts are listed"),
      to: pathField.optional().describe("a new file or a folder, from the project root; else its intended_destination"),
      reject: z.boolean().default(false).describe("set it aside instead"),
      message: z.string().trim().max(2000).optional().describe("why it is rejected"),
      seen: z.string().max(64).optional().describe("the draft's digest as you read it; refused if it has changed"),
    }),
  }),
  drafts: returning<Draft[]>()({
    summary: "List the drafts in _inbox/",
    example: "holdpoint triage",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({}),
  }),
  draft: returning<{ digest: string | null; text: string | null }>()({
    summary: "Read a draft, unless the scan finds something in it",
    example: "holdpoint triage",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({ file: pathField }),
  }),
};
