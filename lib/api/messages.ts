import type { RefusalData } from "@/lib/base/refusal";
import { applyChanges, type StateChange, type WorkspaceState } from "@/lib/views/state";
import type { DemoControl, DemoState } from "./demo";

/** Where a workspace is, and whether what a page holds of it is current. */
export interface Listing {
  workspace: string;
  /** The name of the machine that has its files. */
  machine: string;
  /** Its files are beside the server that this page talks to. */
  local: boolean;
  online: boolean;
  /** When its machine was last heard, as an ISO time. Null while it is online. */
  lastHeard: string | null;
}

/** Sent first on every connection, and again when it changes. A workspace that it no longer lists is gone. */
export interface Directory {
  /** This server's own come first, in the order given. A new one's snapshot follows. */
  workspaces: Listing[];
  /** Null without `--redis`. While it is `lost`, every other machine is offline. */
  redis: "connected" | "lost" | null;
}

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
  changes: StateChange[];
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
interface Progress {
  workspace: string;
  call: string;
  text: string;
}

export type Reply<Result = unknown> = { ok: true; result: Result } | { ok: false; error: RefusalData };

export interface ServerMessages {
  directory: (directory: Directory) => void;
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

/** Applies a batch to a page's copy. A repeat changes nothing; after a gap the copy cannot be trusted. */
export function follow(copy: Snapshot, batch: ChangeBatch): Snapshot | "gap" {
  if (batch.seq <= copy.seq) return copy;
  if (batch.seq > copy.seq + 1) return "gap";
  return { ...copy, seq: batch.seq, state: applyChanges(copy.state, batch.changes) };
}
