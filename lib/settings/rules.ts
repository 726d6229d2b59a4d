import * as z from "zod";
import { listSchema, pathPattern } from "@/lib/base/schemas";
import { ENTRY_FILES } from "@/lib/tools/tools";

const filePath = pathPattern.refine((path) => !/[*?{}]/.test(path), "must name one file, not a glob");

export const ruleSettings = {
  rules: z
    .preprocess(
      (rules) => (typeof rules === "string" ? { source: rules } : rules),
      z.strictObject({
        source: filePath.describe("The one file of rules for all agents. `rules: FILE` is short for this"),
        mirrors: listSchema(filePath).default(ENTRY_FILES).describe("The files that `rules sync` copies it into"),
      }),
    )
    .optional()
    .describe("The one file of rules that every agent reads, and its mirrors"),
};

export type Rules = NonNullable<z.output<typeof ruleSettings.rules>>;
