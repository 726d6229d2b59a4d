import * as z from "zod";

const MAX_TEXT = 200_000;

export const taskField = z.string().trim().min(1).max(1000).describe("a task's number, id, file name or path");
export const textField = z.string().max(MAX_TEXT);
export const titleField = z
  .string()
  .trim()
  .min(1)
  .max(300)
  .regex(/^[^\r\n]*$/, "must be one line");
export const seatField = z.string().trim().toUpperCase().min(1).max(64);
export const agentField = z.string().trim().min(1).max(128);
export const timeField = z.string().trim().min(1).max(64);
export const TIME_EXAMPLES = "2h, yesterday, 9am, monday or 2026-08-05";
export const criterionField = z.string().trim().min(1).max(500);
export const revisionField = z.string().trim().min(1).max(200).regex(/^[^-]/, "must be a commit or a range");
export const deepField = z
  .boolean()
  .default(false)
  .describe("also undo each hunk, and mark those that no test notices");
