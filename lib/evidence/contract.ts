import * as z from "zod";

const MOST_PATTERNS = 200;

/** A path or glob that stays inside the project. */
export const pathPattern = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .refine((pattern) => !/^([/\\~]|[A-Za-z]:)|(^|[/\\])\.\.([/\\]|$)/.test(pattern), {
    error: "must be a path inside the project, such as src/**",
  })
  .transform((pattern) => pattern.replace(/^(\.\/+)+/, "") || ".");

export const checkName = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_:.-]{0,63}$/u, "must be a short name without spaces");

/** Front matter is read as text, so a flag may arrive as "true" or "yes". */
export const flag = z.union([z.boolean(), z.stringbool()], { error: "must be true or false" });

/** People write one item without brackets, and leave a key empty. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item).max(MOST_PATTERNS));
}

/** What a task must deliver: the `evidence:` block of its front matter. */
export const contractSchema = z.strictObject({
  commit: flag.default(false),
  files: listOf(pathPattern).default([]),
  untouched: listOf(pathPattern).default([]),
  /** Names only. The commands are in the operator's settings, so no text in a task is ever run. */
  checks: listOf(checkName).default([]),
  verify_by: z.string().trim().toUpperCase().min(1).optional(),
});

export type Contract = z.output<typeof contractSchema>;
