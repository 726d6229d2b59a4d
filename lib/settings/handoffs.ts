import * as z from "zod";
import { listSchema } from "@/lib/base/schemas";

const pattern = z.preprocess(
  // YAML reads an account number as a number.
  (value) => (typeof value === "number" ? String(value) : value),
  z
    .string()
    .min(1)
    .refine((source) => parseExpression(source) !== null, {
      error: "must be a regular expression. Put \\ before a plain ( [ * + or ?",
    }),
);

export const handoffSettings = {
  denylist: listSchema(pattern)
    .optional()
    .describe("Regular expressions that no handoff or draft may match, in any case"),
};

/** A regular expression, bare or between slashes. Case never matters. Null if it is not one. */
export function parseExpression(pattern: string): RegExp | null {
  const source = (/^\/(.+)\/[gimu]*$/.exec(pattern)?.[1] ?? pattern).replace(/^\(\?i\)/, "");
  try {
    return new RegExp(source, source.includes("\\p{") ? "gimu" : "gim");
  } catch {
    return null;
  }
}
