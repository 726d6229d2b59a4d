import type { RefusalData } from "@/lib/commands/refusal";
import type { Change, WorkspaceState } from "@/lib/workspace/state";
import type { DemoControl, DemoState } from "./demo";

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
  /** Chosen by the page, to follow a long call's output and to cancel it. */
  id?: string;
}

/** A piece of a running call's output, with its terminal colours. */
export interface Progress {
  workspace: string;
  call: string;
  text: string;
}

export type Reply<Result = unknown> = { ok: true; result: Result } | { ok: false; error: RefusalData };

export interface ServerMessages {
  snapshot: (snapshot: Snapshot) => void;
  changes: (batch: ChangeBatch) => void;
  progress: (progress: Progress) => void;
  /** Sent only by `holdpoint demo`. */
  demo: (state: DemoState) => void;
}

export interface ClientMessages {
  resync: (request: { workspace: string }) => void;
  cancel: (request: { workspace: string; call: string }) => void;
  call: (call: Call, reply: (reply: Reply) => void) => void;
  demo: (control: DemoControl) => void;
}
