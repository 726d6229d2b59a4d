import * as z from "zod";
import type { Contract } from "@/lib/evidence/change/contract";
import { type Findings, HIT_KINDS } from "@/lib/views/search/hits";
import { returning } from "./define";

export const LONGEST_QUERY = 200;

/** What the form for a new task starts from. */
export interface TaskDefaults {
  contract: Contract;
  /** Every check that a contract may name. */
  checks: { name: string; run: string }[];
}

export const searchCommands = {
  search: returning<Findings>()({
    summary: "Find tasks, reports, issues, commits and the commands that agents ran",
    example: "holdpoint search retry webhook --kind commit",
    access: "anyone",
    writes: false,
    input: z.strictObject({
      words: z.array(z.string().max(LONGEST_QUERY)).min(1).max(32).describe("words that must all be there, or an id"),
      kind: z
        .array(z.enum(HIT_KINDS))
        .default([])
        .describe(`only this kind: ${HIT_KINDS.join(", ")}`),
      limit: z.int().min(1).max(200).default(10).describe("the most of each kind"),
    }),
    positional: ["words"],
  }),
  "search paths": returning<string[]>()({
    summary: "Complete a path from the repository's files",
    example: "",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({ typed: z.string().max(500) }),
  }),
  "task defaults": returning<TaskDefaults>()({
    summary: "Give the contract that a new task starts with",
    example: "",
    access: "anyone",
    writes: false,
    unlisted: true,
    input: z.strictObject({}),
  }),
};
