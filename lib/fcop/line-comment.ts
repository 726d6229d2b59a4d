import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { clipped, code } from "@/lib/base/words";

/** A judge's remark on one line. A negative `line` is one that the change removed, numbered as in the old file. */
export const lineCommentSchema = z.object({ file: z.string(), line: z.coerce.number(), text: z.string() });
export type LineComment = z.output<typeof lineCommentSchema>;

/** It may carry a column and a colon, as compilers print a place. */
const TYPED = /^(?:\.\/)?(?<file>[^\n]+?)[:：](?<line>-?[1-9]\d{0,8})(?::\d+)?:?\s+(?<text>\S.*)$/s;

export function parseLineComment(typed: string): LineComment {
  const parts = TYPED.exec(typed.trim())?.groups;
  if (!parts) throw new Refusal("usage", `Write a comment as "FILE:LINE TEXT", not as "${clipped(typed, 80)}".`);
  return lineCommentSchema.parse(parts);
}

export function typeLineComment({ file, line, text }: LineComment): string {
  return `${file}:${line} ${text}`;
}

export function describeLineComment({ file, line, text }: LineComment): string {
  return `${code(`${file}:${Math.abs(line)}`)}${line < 0 ? " (a removed line)" : ""}: ${text}`;
}

/** All that a judge said, for the agent: the reason, then each comment with its place. */
export function reasonWithComments({ reason, comments = [] }: { reason: string; comments?: LineComment[] }): string {
  const items = comments.map((comment) => `- ${describeLineComment(comment).replaceAll("\n", "\n  ")}`);
  return [reason, ...items].join("\n");
}
