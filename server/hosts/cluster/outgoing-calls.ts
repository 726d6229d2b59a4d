import { randomUUID } from "node:crypto";
import type { Reply } from "@/lib/api/messages";
import type { PeerMessageOf, Send } from "@/lib/api/peer";
import type { Following } from "@/server/watch/source";
import type { Peer } from "./peer";

/** A command that has not started within this time never does. */
const START_WITHIN_MS = 5000;

type Request = Omit<PeerMessageOf<"call">, "type" | "id" | "deadline">;

interface PendingCall extends Pick<Following, "onOutput"> {
  owner: Peer;
  deadline: number;
  settle: (reply: Reply) => void;
}

/** The commands that this server's pages have sent to other servers. Each is sent once, and never again. */
export class OutgoingCalls {
  readonly #pending = new Map<string, PendingCall>();

  constructor(private readonly send: Send) {}

  get ids(): string[] {
    return [...this.#pending.keys()];
  }

  async call(owner: Peer, request: Request, { signal, onOutput }: Following): Promise<Reply> {
    const id = randomUUID();
    const deadline = owner.clock + START_WITHIN_MS;
    const cancel = (): void => this.send({ type: "cancel", id }, owner.id);
    signal.addEventListener("abort", cancel);
    try {
      return await new Promise((settle) => {
        this.#pending.set(id, { owner, deadline, onOutput, settle });
        this.send({ type: "call", id, deadline, ...request }, owner.id);
      });
    } finally {
      this.#pending.delete(id);
      signal.removeEventListener("abort", cancel);
    }
  }

  hear(peer: Peer, message: PeerMessageOf<"progress" | "answer">): void {
    const pending = this.#pending.get(message.id);
    if (pending?.owner !== peer) return;
    if (message.type === "progress") pending.onOutput(message.text);
    else pending.settle(message.reply);
  }

  /** A call that is past its deadline and not running will get no answer: either it or its answer was lost. */
  compare(peer: Peer, { clock, running }: PeerMessageOf<"here">): void {
    for (const [id, { owner, deadline, settle }] of this.#pending) {
      if (owner === peer && clock > deadline && !running.includes(id)) settle(unknownOutcome(peer));
    }
  }

  giveUp(peer: Peer): void {
    for (const { owner, settle } of this.#pending.values()) if (owner === peer) settle(unknownOutcome(peer));
  }
}

function unknownOutcome({ machine }: Peer): Reply {
  const message = `No answer came from ${machine.name}, so the outcome is unknown. Look again before you retry.`;
  return { ok: false, error: { code: "failed", message } };
}
