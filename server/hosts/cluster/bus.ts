import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { PeerMessage } from "@/lib/api/peer";
import { version } from "@/package.json";
import type { RedisAddress } from "./address";
import { RedisConnection } from "./connection";
import { encodeBody, messageIn, packetSchema } from "./packet";

const RETRY_MS = 1000;
const GOODBYE_MS = 500;

export interface BusEvents {
  up: [];
  down: [];
  message: [message: PeerMessage, from: string];
}

/** Carries messages between servers: each sender's in order, at most once, and only while it is up. */
export interface Bus extends EventEmitter<BusEvents> {
  readonly isUp: boolean;
  open(): void;
  send(message: PeerMessage, to?: string): void;
  close(): Promise<void>;
}

export class RedisBus extends EventEmitter<BusEvents> implements Bus {
  isUp = false;
  /** New in each process, so that a command meant for one server is not taken by its successor. */
  readonly #id = randomUUID();
  readonly #address: RedisAddress;
  readonly #tell: (news: string) => void;
  /** What has been said since the link last changed, which is not said again. */
  readonly #told = new Set<string>();
  #connection?: RedisConnection;
  #isClosed = false;

  constructor(address: RedisAddress, tell: (news: string) => void) {
    super();
    this.#address = address;
    this.#tell = tell;
  }

  open(): void {
    if (this.#isClosed) return;
    this.#connection = new RedisConnection(this.#address, {
      onReady: () => {
        this.#become(true);
        this.#tellOnce(`Joined Redis at ${this.#address.shown}. Whoever can reach it can act as ADMIN here.`);
      },
      onPacket: (packet) => this.#receive(packet),
      onEnd: (reason) => {
        this.#become(false);
        if (this.#isClosed) return;
        // Redis ends some of its own errors with a full stop.
        const why = reason.replace(/\.$/, "");
        this.#tellOnce(`No link to Redis at ${this.#address.shown}: ${why}. Local work goes on while it retries.`);
        setTimeout(() => this.open(), RETRY_MS);
      },
    });
  }

  send(message: PeerMessage, to?: string): void {
    if (this.isUp) this.#connection?.send({ version, from: this.#id, to: to ?? null, body: encodeBody(message) });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.race([this.#connection?.close(), sleep(GOODBYE_MS)]);
  }

  #become(isUp: boolean): void {
    if (isUp === this.isUp) return;
    this.isUp = isUp;
    this.#told.clear();
    this.emit(isUp ? "up" : "down");
  }

  #receive(received: unknown): void {
    const { data: packet } = packetSchema.safeParse(received);
    if (!this.isUp || (packet?.to && packet.to !== this.#id)) return;
    if (packet && packet.version !== version) {
      return this.#tellOnce(`A server that runs Holdpoint ${packet.version} is not shown. This one runs ${version}.`);
    }
    const message = packet && messageIn(packet.body);
    if (message) this.emit("message", message, packet.from);
    else this.#tellOnce("Ignored a message from Redis that is not one of Holdpoint's.");
  }

  #tellOnce(news: string): void {
    if (!this.#told.has(news)) this.#tell(news);
    this.#told.add(news);
  }
}
