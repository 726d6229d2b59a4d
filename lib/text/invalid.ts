import type * as z from "zod";

/** What is wrong with a value, on one line, each fault after the key that has it. */
export function faultsOf(error: z.core.$ZodError, ...prefix: string[]): string {
  return error.issues
    .map(({ path, message }) => [[...prefix, ...path.map(String)].join("."), message].filter(Boolean).join(": "))
    .join("; ");
}
