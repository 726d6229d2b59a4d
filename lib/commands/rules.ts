import * as z from "zod";
import { returning } from "./define";

export interface RulesMirror {
  path: string;
  /** As it was found. A `linked` one is the same file as the source or an earlier mirror, `sameAs`. */
  state: "current" | "stale" | "missing" | "linked";
  sameAs?: string;
}

export interface RulesSync {
  source: string;
  /** Every mirror now holds the rules. Only `--check` leaves it false. */
  inSync: boolean;
  mirrors: RulesMirror[];
}

export function hasDrifted({ state }: RulesMirror): boolean {
  return state === "stale" || state === "missing";
}

export const ruleCommands = {
  "rules sync": returning<RulesSync>()({
    summary: "Copy the canonical rules into each agent's entry file",
    example: "holdpoint rules sync --check",
    // Anyone may check. The handler asks for a seat, and takes the lock, to write.
    access: "anyone",
    writes: true,
    long: true,
    input: z.strictObject({
      check: z.boolean().default(false).describe("change nothing, and exit 1 if a mirror has drifted"),
    }),
  }),
};
