import type { PeerMessageOf } from "@/lib/api/peer";

/** Counted in our own heartbeats, so that a pause of this process is not taken for the other's silence. */
const MAX_MISSED = 4;

/** Another server, from its first heartbeat until it falls silent. If it returns, it is met anew. */
export class Peer {
  isOnline = true;
  heardAt = Date.now();
  #missed = 0;
  #clockOffset = 0;

  constructor(
    readonly id: string,
    readonly machine: PeerMessageOf<"here">["machine"],
  ) {}

  /** The time by its clock, or a little before. The two machines' clocks need not agree. */
  get clock(): number {
    return performance.now() + this.#clockOffset;
  }

  hear(clock: number): void {
    this.heardAt = Date.now();
    this.#missed = 0;
    this.#clockOffset = clock - performance.now();
  }

  /** Notes that one of our heartbeats has passed, and says whether it has now been silent for too long. */
  missesBeat(): boolean {
    return ++this.#missed > MAX_MISSED;
  }
}
