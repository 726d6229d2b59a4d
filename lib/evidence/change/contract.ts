import * as z from "zod";
import { pathPattern, checkName, flag, listSchema } from "@/lib/base/schemas";

/**
 * What a task must deliver: the `evidence:` block of its front matter. The ledger holds digests of contracts, so a new
 * term is optional and has no default: the contracts that do not use it then keep theirs.
 */
export const contractSchema = z.strictObject({
  commit: flag.default(false),
  files: listSchema(pathPattern).default([]),
  untouched: listSchema(pathPattern).default([]),
  /** Names only. The commands are in the operator's settings, so no text in a task is ever run. */
  checks: listSchema(checkName).default([]),
  verify_by: z.string().trim().toUpperCase().min(1).optional(),
  /** What must be true of the work. Each is met by a test that the report names, or by a judge's word. */
  criteria: listSchema(z.string().trim().min(1).max(500)).optional(),
});

export type Contract = z.output<typeof contractSchema>;
