import { applyChanges } from "@/lib/views/state";
import type { ChangeBatch, Snapshot } from "./messages";

/** Applies a batch to a page's copy. A repeat changes nothing; after a gap the copy cannot be trusted. */
export function follow(copy: Snapshot, batch: ChangeBatch): Snapshot | "gap" {
  if (batch.seq <= copy.seq) return copy;
  if (batch.seq > copy.seq + 1) return "gap";
  return { ...copy, seq: batch.seq, state: applyChanges(copy.state, batch.changes) };
}
