import type { TaskEnvelope, Transition } from "@/lib/fcop/envelope";

/** The tool that starts an attempt, by the stage that the task leaves for active. */
const STARTING_TOOLS = new Map([
  ["inbox", "claim_task"],
  ["review", "reject_task"],
  ["done", "reopen_task"],
]);
const UUID_URN = /^urn:uuid:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** One round of work on a task. */
export interface Attempt {
  id: string;
  /** From 1. */
  number: number;
  at: string;
  by: string;
  began: "claimed" | "rejected" | "reopened";
}

/** Oldest first. A malformed event starts none, as in the reference. */
export function listAttempts({ transitions }: TaskEnvelope): Attempt[] {
  return transitions.flatMap(startedBy).map((attempt, index) => ({ number: index + 1, ...attempt }));
}

/** Its id, or null before the first claim. */
export function currentAttemptId(task: TaskEnvelope): string | null {
  return listAttempts(task).at(-1)?.id ?? null;
}

function startedBy({ at, by, from, to, v4 }: Transition): Omit<Attempt, "number">[] {
  if (!v4?.attempt || !at || !by || to !== "active") return [];
  if (v4.tool !== STARTING_TOOLS.get(from ?? "") || !UUID_URN.test(v4.attempt)) return [];
  return [
    { id: v4.attempt, at, by, began: from === "inbox" ? "claimed" : from === "review" ? "rejected" : "reopened" },
  ];
}
