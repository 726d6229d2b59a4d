import type { EventEmitter } from "node:events";
import type { Call, ChangeBatch, Listing, Reply, Snapshot } from "@/lib/api/messages";

export interface SourceEvents {
  listings: [];
  snapshot: [Snapshot];
  changes: [ChangeBatch];
}

/** How a caller stops a running command, and reads its output. */
export interface Following {
  signal: AbortSignal;
  onOutput: (text: string) => void;
}

/** Some workspaces, as the pages' socket sees them. */
export interface Source extends EventEmitter<SourceEvents> {
  listings(): Listing[];
  snapshots(): Snapshot[];
  /** Never rejects. */
  answer(call: Call, following: Following): Promise<Reply>;
}

/** The workspaces of other servers. */
export interface Remote extends Source {
  readonly redis: "connected" | "lost";
  has(workspace: string): boolean;
  close(): Promise<void>;
}
