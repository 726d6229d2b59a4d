import { EventEmitter } from "node:events";
import type { Call, Listing, Reply, Snapshot } from "@/lib/api/messages";
import type { PeerMessage, PeerMessageOf, Send } from "@/lib/api/peer";
import type { Following, Remote, SourceEvents } from "@/server/watch/source";
import type { Workspaces } from "@/server/watch/workspaces";
import type { Bus } from "./bus";
import { IncomingCalls } from "./incoming-calls";
import { Mirrors } from "./mirrors";
import { OutgoingCalls } from "./outgoing-calls";
import { Peer } from "./peer";

export const HEARTBEAT_MS = 2000;

interface ClusterMember {
  machine: Peer["machine"];
  workspaces: Pick<Workspaces, "snapshots" | "answer" | "on">;
  /** Why this server may not write, here or elsewhere, if so. */
  readOnly: string | null;
}

/** Offers this server's workspaces to the others on a bus, and shows theirs to its pages. */
export class Cluster extends EventEmitter<SourceEvents> implements Remote {
  readonly #bus: Bus;
  readonly #self: ClusterMember;
  readonly #send: Send = (message, to) => this.#bus.send(message, to);
  /** The servers that are online. */
  readonly #peers = new Map<string, Peer>();
  readonly #mirrors: Mirrors;
  readonly #incoming: IncomingCalls;
  readonly #outgoing = new OutgoingCalls(this.#send);
  #heartbeat?: NodeJS.Timeout;
  #isClosing = false;

  constructor(bus: Bus, self: ClusterMember) {
    super();
    this.#bus = bus;
    this.#self = self;
    this.#mirrors = new Mirrors(this.#send, this, self.readOnly);
    this.#incoming = new IncomingCalls(this.#send, self.workspaces);
  }

  open(): void {
    this.#self.workspaces.on("changes", (batch) => {
      if (this.#peers.size > 0) this.#send({ type: "changes", ...batch });
    });
    this.#bus.on("message", (message, from) => this.#receive(message, from));
    this.#bus.on("up", () => {
      this.emit("listings");
      this.#announce();
    });
    this.#bus.on("down", () => this.#lose([...this.#peers.values()]));
    this.#bus.open();
    this.#heartbeat = setInterval(() => {
      const silent = [...this.#peers.values()].filter((peer) => peer.missesBeat());
      if (silent.length > 0) this.#lose(silent);
      this.#announce();
    }, HEARTBEAT_MS);
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#incoming.close();
    clearInterval(this.#heartbeat);
    this.#send({ type: "bye" });
    this.#lose([...this.#peers.values()]);
    await this.#bus.close();
  }

  get redis(): "connected" | "lost" {
    return this.#bus.isUp ? "connected" : "lost";
  }

  has(workspace: string): boolean {
    return this.#mirrors.get(workspace) !== undefined;
  }

  listings(): Listing[] {
    return this.#mirrors.listings();
  }

  snapshots(): Snapshot[] {
    return this.#mirrors.snapshots();
  }

  async answer({ workspace: id, command, input }: Call, following: Following): Promise<Reply> {
    const mirror = this.#mirrors.get(id);
    if (mirror?.owner.isOnline) {
      const { owner, workspace } = mirror;
      return this.#outgoing.call(owner, { workspace, command, input, readOnly: this.#self.readOnly }, following);
    }
    const why = this.#bus.isUp ? `${mirror?.owner.machine.name ?? "That machine"} is offline` : "Redis is out of reach";
    return { ok: false, error: { code: "failed", message: `${why}, so nothing was sent. Try again when it is back.` } };
  }

  #announce(): void {
    const { machine, workspaces, readOnly } = this.#self;
    this.#send({
      type: "here",
      machine,
      clock: Date.now(),
      workspaces: workspaces.snapshots().map(({ workspace, seq }) => ({ workspace, seq, writable: !readOnly })),
      running: this.#incoming.ids,
      awaiting: this.#outgoing.ids,
    });
  }

  #receive(message: PeerMessage, from: string): void {
    if (this.#isClosing) return;
    if (message.type === "here") return this.#hear(message, from);
    const peer = this.#peers.get(from);
    if (!peer) return;
    switch (message.type) {
      case "bye":
        peer.heardAt = Date.now();
        return this.#lose([peer]);
      case "resync": {
        const snapshot = this.#own(message.workspace);
        return snapshot && this.#send({ type: "snapshot", ...snapshot }, from);
      }
      case "snapshot":
        return this.#mirrors.replace(peer, message);
      case "changes":
        return this.#mirrors.apply(peer, message);
      case "call":
        return this.#incoming.take(peer, message);
      case "cancel":
        return this.#incoming.cancel(peer, (id) => id === message.id);
      case "progress":
      case "answer":
        return this.#outgoing.hear(peer, message);
    }
  }

  #hear(heartbeat: PeerMessageOf<"here">, from: string): void {
    const peer = this.#peers.get(from) ?? this.#meet(new Peer(from, heartbeat.machine));
    peer.hear(heartbeat.clock);
    this.#outgoing.compare(peer, heartbeat);
    // Nothing goes on running that nobody can see or stop.
    this.#incoming.cancel(peer, (id) => !heartbeat.awaiting.includes(id));
    const isThisMachine = peer.machine.key === this.#self.machine.key;
    for (const offer of heartbeat.workspaces) {
      if (!(isThisMachine && this.#own(offer.workspace))) this.#mirrors.consider(peer, offer);
    }
  }

  /** A newcomer is answered at once, so that it knows this server before it is asked for anything. */
  #meet(peer: Peer): Peer {
    this.#peers.set(peer.id, peer);
    this.#announce();
    return peer;
  }

  #lose(peers: readonly Peer[]): void {
    for (const peer of peers) {
      peer.isOnline = false;
      this.#peers.delete(peer.id);
      this.#outgoing.giveUp(peer);
      this.#incoming.cancel(peer);
    }
    this.emit("listings");
  }

  #own(id: string): Snapshot | undefined {
    return this.#self.workspaces.snapshots().find(({ workspace }) => workspace === id);
  }
}
