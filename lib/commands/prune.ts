import * as z from "zod";
import type { Reliance } from "@/lib/history/retention/pruning";
import { returning } from "./define";

export interface OldLog {
  /** From the project root. */
  path: string;
  bytes: number;
  /** Empty for a log that went. */
  neededBy: Pick<Reliance, "task" | "why">[];
}

export interface Pruning {
  dryRun: boolean;
  /** In days. Null where it is unset, and everything stays. */
  retention: number | null;
  removed: OldLog[];
  /** Old logs that an open task or a judgment relies on. */
  kept: OldLog[];
  /** How many logs are too young to go. */
  recent: number;
}

export const pruneCommands = {
  prune: returning<Pruning>()({
    summary: "Remove activity older than `retention`, except what an open task or a judgment relies on",
    example: "holdpoint prune --dry-run",
    access: "admin",
    writes: true,
    input: z.strictObject({ dryRun: z.boolean().default(false).describe("only show what would go") }),
  }),
};
