import * as z from "zod";
import { flag, listOf, pathPattern } from "@/lib/evidence/contract";

export const SETTINGS_FILE = "holdpoint.yaml";

/** The operator's `holdpoint.yaml`. */
export const settingsSchema = z.object({
  contract: z
    .strictObject({
      commit: flag.default(true).describe("Whether a new task must deliver a commit"),
      untouched: listOf(pathPattern).default([]).describe("Paths that no new task may change"),
    })
    .prefault({})
    .describe("What `task new` puts in every contract"),
});

export type Settings = z.output<typeof settingsSchema>;
