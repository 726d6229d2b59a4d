import type { RefusalData } from "@/lib/commands/refusal";
import type { Change, WorkspaceState } from "@/lib/workspace/state";

/** Sent for each workspace on every connection. It replaces whatever the page held. */
export interface Snapshot {
  workspace: string;
  seq: number;
  state: WorkspaceState;
}

/** `seq` is one more than the message before it. A page that sees a gap asks for a snapshot. */
export interface ChangeBatch {
  workspace: string;
  seq: number;
  changes: Change[];
}

/** Runs an entry of the command table, as ADMIN. */
export interface Call {
  workspace: string;
  command: string;
  input: unknown;
}

export type Reply<Result = unknown> = { ok: true; result: Result } | { ok: false; error: RefusalData };

export interface ServerMessages {
  snapshot: (snapshot: Snapshot) => void;
  changes: (batch: ChangeBatch) => void;
}

export interface ClientMessages {
  resync: (request: { workspace: string }) => void;
  call: (call: Call, reply: (reply: Reply) => void) => void;
}
