import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** One reply of the model. Only `say` ends a turn. */
export type Move =
  | { kind: "shell"; command: string }
  | { kind: "write"; file: string; content: string }
  | { kind: "mcp"; tool: string; input: object }
  | { kind: "say"; text: string };

/** One maker's API. */
export interface Dialect {
  /** Where the tool asks for the model's next reply. */
  route: RegExp;
  /** A move as server-sent events. `id` is new each time. */
  events(move: Move, id: string): { type?: string; [field: string]: unknown }[];
  /** The part of a request that holds the conversation. */
  conversation(request: any): unknown;
}

/** A model on loopback, whose every reply is the test's next move. */
export class ScriptedModel {
  readonly #server = http.createServer((request, response) => void this.#receive(request, response));
  #asked = promised<{ heard: string[]; response: http.ServerResponse }>();
  #known = new Set<string>();
  #replies = 0;

  constructor(readonly dialect: Dialect) {}

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Waits for the tool to ask, and returns the texts that no earlier request held. */
  async hear() {
    return (await this.#asked.promise).heard.join("\n");
  }

  async reply(move: Move) {
    const { response } = await this.#asked.promise;
    this.#asked = promised();
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of this.dialect.events(move, `reply_${++this.#replies}`))
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  }

  /** Drops the conversation, and any request that waits for a reply. */
  forget() {
    this.#asked = promised();
    this.#known.clear();
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  async #receive(request: http.IncomingMessage, response: http.ServerResponse) {
    if (!this.dialect.route.test(request.url ?? "")) return void response.writeHead(404).end();
    const heard = textsIn(this.dialect.conversation(await json(request))).filter((text) => !this.#known.has(text));
    for (const text of heard) this.#known.add(text);
    this.#asked.resolve({ heard, response });
  }
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function promised<Value>() {
  let resolve!: (value: Value) => void;
  const promise = new Promise<Value>((settle) => (resolve = settle));
  return { promise, resolve };
}
