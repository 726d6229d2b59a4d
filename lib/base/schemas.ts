import * as z from "zod";

const MAX_PATTERNS = 200;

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
export function listSchema<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item).max(MAX_PATTERNS));
}
