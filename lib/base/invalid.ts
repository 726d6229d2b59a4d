import type * as z from "zod";
import { didYouMean } from "./suggest";

/** What is wrong with a value, on one line, each fault after the key that has it. */
export function describeFaults(error: z.core.$ZodError, ...prefix: string[]): string {
  return error.issues
    .map(({ path, message }) => [[...prefix, ...path.map(String)].join("."), message].filter(Boolean).join(": "))
    .join("; ");
}

/** Plain words for the commonest slips in a command's input. Others keep zod's. */
export function plainFault(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type" && Number.isNaN(issue.input)) return "must be a number";
  if (issue.code === "invalid_format" && issue.format === "datetime")
    return "must be a UTC time, such as 2026-08-05T13:00:00Z";
  if (issue.code !== "invalid_value") return undefined;
  if (typeof issue.input !== "string" && typeof issue.input !== "number") return undefined;
  const values = issue.values.map(String);
  // Every wrong digit is as near as any other, so short values get no guess.
  const guess = typeof issue.input === "string" && issue.input.length > 2 ? didYouMean(issue.input, values) : "";
  return `must be one of ${values.join(", ")}.${guess}`;
}
