import * as z from "zod";
import { listOf } from "@/lib/evidence/contract";
import { expressionOf } from "@/lib/scan/denylist";

const pattern = z.preprocess(
  // YAML reads an account number as a number.
  (value) => (typeof value === "number" ? String(value) : value),
  z
    .string()
    .min(1)
    .refine((source) => expressionOf(source) !== null, {
      error: "must be a regular expression. Put \\ before a plain ( [ * + or ?",
    }),
);

export const handoffSettings = {
  denylist: listOf(pattern).optional().describe("Regular expressions that no handoff may match, in any case"),
};
