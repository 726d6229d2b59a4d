/** What was left for ADMIN in the shared folders. */
export interface Arrivals {
  /** Oldest first. `waits` while it is unread, in a live thread. */
  handoffs: { id: string; thread: string; from: string; topic: string; at: string; waits: boolean }[];
  /** Those in quarantine, oldest first. */
  drafts: { path: string; at: string }[];
  /** Why a folder could not be read, so that it does not pass for an empty one. */
  faults: { kind: "handoff" | "draft"; message: string }[];
}

export const NO_ARRIVALS: Arrivals = { handoffs: [], drafts: [], faults: [] };
