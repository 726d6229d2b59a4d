import * as z from "zod";
import { ENTRY_FILES } from "@/lib/agents/tools";
import { listOf, pathPattern } from "@/lib/evidence/contract";

const filePath = pathPattern.refine((path) => !/[*?{}]/.test(path), "must name one file, not a glob");

export const ruleSettings = {
  rules: z
    .preprocess(
      (rules) => (typeof rules === "string" ? { source: rules } : rules),
      z.strictObject({
        source: filePath.describe("The canonical rules file"),
        mirrors: listOf(filePath).default(ENTRY_FILES).describe("The entry files that `rules sync` copies it into"),
      }),
    )
    .optional()
    .describe("The one file of rules that every agent reads, and its mirrors"),
};

export type Rules = NonNullable<z.output<typeof ruleSettings.rules>>;
