import { createStore, type StoreApi } from "zustand";
import { type ChangeBatch, type Directory, follow, type Listing, type Snapshot } from "@/lib/api/messages";
import type { Client, Feed, LinkState } from "./client";

/** A workspace whose state has arrived, and the client that reads and writes it. */
export interface Served extends Listing {
  name: string;
  root: string;
  client: Client;
}

export interface Serving {
  link: LinkState;
  redis: Directory["redis"];
  /** All that the server names. Their states follow. */
  listings: readonly Listing[];
  /** In the order of their arrival, so that a newcomer moves none of the others. */
  served: readonly Served[];
}

/** Keeps a feed for each workspace. A change to one is heard only by those who read its feed. */
export class Feeds {
  readonly serving = createStore<Serving>(() => ({ link: "connecting", redis: null, listings: [], served: [] }));
  readonly #clients = new Map<string, Client>();
  /** The workspaces whose snapshot came over this connection. */
  readonly #current = new Set<string>();

  constructor(private readonly clientFor: (workspace: string, feed: StoreApi<Feed>) => Client) {}

  list({ workspaces: listings, redis }: Directory): void {
    // Only a server that is still starting has no workspace and none to wait for.
    if (listings.length === 0 && redis === null) return;
    for (const id of this.#clients.keys()) {
      if (!listings.some(({ workspace }) => workspace === id)) this.#clients.delete(id);
    }
    this.#publish({ link: "live", redis, listings });
  }

  replace(snapshot: Snapshot): void {
    const { workspace } = snapshot;
    const client = this.#clients.get(workspace) ?? this.clientFor(workspace, createStore(noFeed));
    this.#clients.set(workspace, client);
    this.#current.add(workspace);
    client.feed.setState({ snapshot });
    this.#publish({});
  }

  /** False after a gap, which only a new snapshot can close. */
  apply(batch: ChangeBatch): boolean {
    const feed = this.#clients.get(batch.workspace)?.feed;
    const snapshot = feed?.getState().snapshot;
    if (!snapshot) return true;
    const next = follow(snapshot, batch);
    if (next !== "gap") feed.setState({ snapshot: next });
    return next !== "gap";
  }

  lose(): void {
    this.#current.clear();
    this.#publish({ link: "lost" });
  }

  #publish(change: Partial<Serving>): void {
    const { listings } = { ...this.serving.getState(), ...change };
    const served: Served[] = [];
    for (const [id, client] of this.#clients) {
      const listing = listings.find(({ workspace }) => workspace === id);
      const { snapshot, link: before } = client.feed.getState();
      if (!listing || !snapshot) continue;
      const link = listing.online && this.#current.has(id) ? "live" : "lost";
      if (link !== before) client.feed.setState({ link });
      served.push({ ...listing, name: snapshot.state.info.name, root: snapshot.state.info.root, client });
    }
    this.serving.setState({ ...change, served });
  }
}

function noFeed(): Feed {
  return { link: "connecting", snapshot: null };
}
