import type { StoreApi } from "zustand";
import type { Reply, Snapshot } from "@/lib/api/messages";
import type { CommandName, InputOf, ResultOf } from "@/server/commands/table";

/** A browser cannot tell a server that is gone from one that refuses it: both are `lost`. */
export type LinkState = "connecting" | "live" | "lost";

export interface Feed {
  link: LinkState;
  /** The last state received. It stays when the link is lost. */
  snapshot: Snapshot | null;
}

/** For a command that runs long. */
export interface CallOptions {
  /** Receives its output piece by piece, with terminal colours. */
  onProgress?: (text: string) => void;
  /** Asks it to stop. It still answers, with what it had found. */
  signal?: AbortSignal;
}

/** All that the views know of the world. They cannot tell a socket from a recording. */
export interface Client {
  feed: StoreApi<Feed>;
  /** Starts the feed, and returns the way to stop it. */
  open(): () => void;
  /** Never rejects: a broken link is a refusal like any other. */
  call<Name extends CommandName>(
    command: Name,
    input: InputOf<Name>,
    options?: CallOptions,
  ): Promise<Reply<ResultOf<Name>>>;
}

/** Makes one thing for each client, which then outlasts any view, and a visit to another workspace. */
export function perClient<Kept>(create: (client: Client) => Kept): (client: Client) => Kept {
  const kept = new WeakMap<Client, Kept>();
  return (client) => {
    const found = kept.get(client) ?? create(client);
    kept.set(client, found);
    return found;
  };
}
