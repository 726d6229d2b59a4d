import type { Reply } from "@/lib/api/messages";
import type { PeerMessageOf, Send } from "@/lib/api/peer";
import type { Workspaces } from "@/server/watch/workspaces";
import type { Peer } from "./peer";

const LATE: Reply = {
  ok: false,
  error: { code: "expired", message: "The command took too long to arrive, so nothing was done. Try again." },
};

/** The commands that other servers have sent here. None runs twice, or starts after its deadline. */
export class IncomingCalls {
  readonly #running = new Map<string, { caller: Peer; cancel: AbortController; done: Promise<void> }>();
  /** The deadline of each call taken, kept until it has passed. */
  readonly #taken = new Map<string, number>();

  constructor(
    private readonly send: Send,
    private readonly workspaces: Pick<Workspaces, "answer">,
  ) {}

  get ids(): string[] {
    return [...this.#running.keys()];
  }

  take(caller: Peer, call: PeerMessageOf<"call">): void {
    const { id, deadline, readOnly } = call;
    if (this.#taken.has(id) || this.#running.has(id)) return;
    const now = Date.now();
    if (now > deadline) return this.send({ type: "answer", id, reply: LATE }, caller.id);
    for (const [taken, until] of this.#taken) if (now > until) this.#taken.delete(taken);
    this.#taken.set(id, deadline);

    const cancel = new AbortController();
    const onOutput = (text: string): void => this.send({ type: "progress", id, text }, caller.id);
    const done = this.workspaces.answer(call, { signal: cancel.signal, onOutput }, readOnly).then((reply) => {
      this.#running.delete(id);
      this.send({ type: "answer", id, reply }, caller.id);
    });
    this.#running.set(id, { caller, cancel, done });
  }

  /** Asks a caller's commands to stop: all of them, or those that `which` picks. */
  cancel(peer: Peer, which: (id: string) => boolean = () => true): void {
    for (const [id, { caller, cancel }] of this.#running) if (caller === peer && which(id)) cancel.abort();
  }

  async close(): Promise<void> {
    const runs = [...this.#running.values()];
    for (const { cancel } of runs) cancel.abort();
    await Promise.allSettled(runs.map(({ done }) => done));
  }
}
