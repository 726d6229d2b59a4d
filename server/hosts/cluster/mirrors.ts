import type { EventEmitter } from "node:events";
import { follow, type Listing, type Snapshot } from "@/lib/api/messages";
import type { PeerMessageOf, Send } from "@/lib/api/peer";
import type { WorkspaceInfo } from "@/lib/views/tasks/views";
import type { SourceEvents } from "@/server/watch/source";
import type { Peer } from "./peer";

/** A large snapshot is given this long to arrive before it is asked for again. */
const RESYNC_MS = 5000;

type Offer = PeerMessageOf<"here">["workspaces"][number];

interface Mirror {
  owner: Peer;
  /** Its id at its owner. */
  workspace: string;
  writable: boolean;
  copy: Snapshot | null;
  /** The copy has caught up since the owner was last met. */
  isCurrent: boolean;
  askedAt: number;
}

/** This server's copies of other servers' workspaces, under ids that include the machine. */
export class Mirrors {
  readonly #byId = new Map<string, Mirror>();

  constructor(
    private readonly send: Send,
    private readonly pages: EventEmitter<SourceEvents>,
    /** Why this server's pages may not write, if so. */
    private readonly readOnly: string | null,
  ) {}

  get(id: string): Mirror | undefined {
    return this.#byId.get(id);
  }

  listings(): Listing[] {
    return [...this.#byId].flatMap(([workspace, { owner, copy, isCurrent }]) => {
      const online = owner.isOnline && isCurrent;
      const lastHeard = online ? null : new Date(owner.heardAt).toISOString();
      return copy ? [{ workspace, machine: owner.machine.name, local: false, online, lastHeard }] : [];
    });
  }

  snapshots(): Snapshot[] {
    return [...this.#byId.values()].flatMap(({ copy }) => copy ?? []);
  }

  /** A workspace that two servers on one machine offer is shown once, through one that can write if there is one. */
  consider(peer: Peer, { workspace, seq, writable }: Offer): void {
    const id = mirrorId(peer, workspace);
    let mirror = this.#byId.get(id);
    if (!mirror?.owner.isOnline || (writable && !mirror.writable)) {
      mirror = { owner: peer, workspace, writable, copy: mirror?.copy ?? null, isCurrent: false, askedAt: -Infinity };
      this.#byId.set(id, mirror);
    }
    if (mirror.owner === peer && (!mirror.isCurrent || mirror.copy?.seq !== seq)) this.#resync(mirror);
  }

  replace(peer: Peer, { workspace, seq, state }: PeerMessageOf<"snapshot">): void {
    const id = mirrorId(peer, workspace);
    const mirror = this.#byId.get(id);
    if (mirror?.owner !== peer) return;
    mirror.copy = { workspace: id, seq, state: { ...state, info: this.#asSeenHere(state.info) } };
    mirror.isCurrent = true;
    mirror.askedAt = -Infinity;
    this.pages.emit("listings");
    this.pages.emit("snapshot", mirror.copy);
  }

  apply(peer: Peer, { workspace, seq, changes: sent }: PeerMessageOf<"changes">): void {
    const id = mirrorId(peer, workspace);
    const mirror = this.#byId.get(id);
    if (mirror?.owner !== peer || !mirror.copy || !mirror.isCurrent) return;
    const changes = sent.map((each) => (each.type === "info" ? { ...each, info: this.#asSeenHere(each.info) } : each));
    const batch = { workspace: id, seq, changes };
    const next = follow(mirror.copy, batch);
    if (next === "gap") return this.#resync(mirror);
    if (next === mirror.copy) return;
    mirror.copy = next;
    this.pages.emit("changes", batch);
  }

  #resync(mirror: Mirror): void {
    if (performance.now() - mirror.askedAt < RESYNC_MS) return;
    mirror.askedAt = performance.now();
    this.send({ type: "resync", workspace: mirror.workspace }, mirror.owner.id);
  }

  #asSeenHere(info: WorkspaceInfo): WorkspaceInfo {
    return { ...info, readOnly: this.readOnly ?? info.readOnly };
  }
}

function mirrorId({ machine }: Peer, workspace: string): string {
  return `${machine.key}-${workspace}`;
}
