import { once } from "node:events";
import { createAdapter } from "@socket.io/redis-streams-adapter";
import { type Command, Redis } from "ioredis";
import { Server } from "socket.io";
import type { RedisAddress } from "./address";

/** Longer than the five seconds for which the adapter's read blocks. */
const SILENCE_MS = 12_000;
const PING_MS = 5000;
const ADAPTER_COMMANDS = new Set(["publish", "subscribe", "xread"]);

interface Listener {
  onReady(): void;
  onPacket(packet: unknown): void;
  /** Called once, whether or not it was ever ready. */
  onEnd(reason: string): void;
}

/**
 * One attempt to be on Redis, which ends at its first failure. Its clients never reconnect, so nothing that was
 * unsent goes out later.
 *
 * The adapter has a socket.io server to itself: on the pages' own, every broadcast would wait for Redis.
 */
export class RedisConnection {
  readonly #listener: Listener;
  readonly #clients: Redis[] = [];
  readonly #publisher: Redis;
  readonly #io: Server;
  #pings?: NodeJS.Timeout;
  #hasEnded = false;

  constructor({ url, prefix }: RedisAddress, listener: Listener) {
    this.#listener = listener;
    this.#publisher = this.#client(url);
    const adapter = createAdapter(this.#publisher, { streamName: prefix, channelPrefix: prefix });
    this.#io = new Server({ adapter, serveClient: false });
    this.#io.on("peer", (packet: unknown) => this.#hasEnded || listener.onPacket(packet));
  }

  /** Between servers the adapter uses Pub/Sub, not its stream, so Redis keeps nothing and replays nothing. */
  send(packet: object): void {
    this.#io.serverSideEmit("peer", packet);
  }

  /** Lets what was sent reach Redis first. */
  async close(): Promise<void> {
    await this.#publisher.ping().catch(() => undefined);
    this.#end("closed");
  }

  #client(url: string): Redis {
    const client = new Redis(url, { protocol: 2, retryStrategy: null, socketTimeout: SILENCE_MS });
    const sendCommand = client.sendCommand.bind(client);
    // The adapter leaves a failed publish or subscribe unhandled, and retries a failed read with no pause.
    client.sendCommand = (command: Command, stream) => {
      if (ADAPTER_COMMANDS.has(command.name)) {
        command.promise.then(
          () => (command.name === "subscribe" ? this.#subscribed(client) : undefined),
          (error: Error) => this.#end(error.message),
        );
      }
      return sendCommand(command, stream);
    };
    client.duplicate = () => this.#client(url) as never;
    client.on("error", (error: NodeJS.ErrnoException) => this.#end(error.message || (error.code ?? "no answer")));
    client.on("close", () => this.#end("the connection closed"));
    this.#clients.push(client);
    return client;
  }

  async #subscribed(subscriber: Redis): Promise<void> {
    if (this.#publisher.status !== "ready") await once(this.#publisher, "ready").catch(() => undefined);
    if (this.#hasEnded || this.#pings) return;
    // A subscriber only listens, so it would never notice a connection that died silently.
    this.#pings = setInterval(() => void subscriber.ping().catch(() => undefined), PING_MS);
    this.#listener.onReady();
  }

  #end(reason: string): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    clearInterval(this.#pings);
    // Only this ends the adapter's polling.
    void this.#io.sockets.adapter.close();
    for (const client of this.#clients) {
      // ioredis listens for one error only, and a TLS handshake that is cut short gives a second.
      (client.stream as Redis["stream"] | undefined)?.on("error", () => undefined);
      client.disconnect();
    }
    this.#listener.onEnd(reason);
  }
}
