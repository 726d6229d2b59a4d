import { sum } from "@/lib/base/lists";
import type { AgentEvent } from "./event";

/** Null stands for a figure that nobody reported. */
export interface Tokens {
  input: number | null;
  output: number | null;
  total: number | null;
}

/** Half a count is no total. */
export function tokensIn(events: readonly AgentEvent[]): Tokens {
  const usage = events.filter((event) => event.kind === "usage");
  const input = sum(usage.flatMap(({ inputTokens }) => inputTokens ?? []));
  const output = sum(usage.flatMap(({ outputTokens }) => outputTokens ?? []));
  return { input, output, total: input === null || output === null ? null : input + output };
}
