import { io, type Socket } from "socket.io-client";
import { createStore, type StoreApi } from "zustand";
import type { DemoControl, DemoState } from "@/lib/api/demo";
import type { ClientMessages, Reply, ServerMessages } from "@/lib/api/messages";
import type { CommandName, InputOf, ResultOf } from "@/server/commands/table";
import type { CallOptions } from "./client";
import { Feeds, type Serving } from "./feeds";

const NO_ANSWER: Reply<never> = {
  ok: false,
  error: { code: "failed", message: "The connection was lost before an answer came. Look again before you retry." },
};

/** The one socket, which outlasts every workspace that it serves. */
export interface SocketConnection {
  serving: StoreApi<Serving>;
  /** Connects, and returns the way to stop. */
  open: () => () => void;
  /** Stays null unless the server is playing a demo. */
  demo: StoreApi<DemoState | null>;
  direct: (control: DemoControl) => void;
}

/** The server hands the token over in the address. Unlike a cookie, the page's storage is shared with no other port. */
function storedToken(): string {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    localStorage.setItem("holdpoint-token", given);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return localStorage.getItem("holdpoint-token") ?? "";
}

export function createConnection(): SocketConnection {
  const demo = createStore<DemoState | null>(() => null);
  const feeds = new Feeds((workspace, feed) => ({
    feed,
    open: () => () => undefined,
    call: (command, input, options) => call(workspace, command, input, options),
  }));
  const socket: Socket<ServerMessages, ClientMessages> = io({
    transports: ["websocket"],
    autoConnect: false,
    reconnectionDelay: 500,
    reconnectionDelayMax: 2000,
  });
  const readers = new Map<string, (text: string) => void>();
  let calls = 0;

  function open(): () => void {
    // Read anew for each attempt, since another tab may have signed in meanwhile.
    const signIn = (): void => void (socket.io.opts.query = { token: storedToken() });
    signIn();
    socket.io.on("reconnect_attempt", signIn);
    socket.on("directory", (directory) => feeds.list(directory));
    socket.on("snapshot", (snapshot) => feeds.replace(snapshot));
    socket.on("changes", (batch) => {
      if (!feeds.apply(batch)) socket.emit("resync", { workspace: batch.workspace });
    });
    socket.on("demo", (state) => demo.setState(state, true));
    socket.on("progress", (progress) => readers.get(progress.call)?.(progress.text));
    socket.on("disconnect", (reason) => {
      feeds.lose();
      // A server that shuts down says goodbye, and after that socket.io would not try again.
      if (reason === "io server disconnect") socket.connect();
    });
    socket.on("connect_error", () => feeds.lose());
    socket.connect();

    return () => {
      socket.io.off("reconnect_attempt", signIn);
      socket.off().disconnect();
    };
  }

  async function call<Name extends CommandName>(
    workspace: string,
    command: Name,
    input: InputOf<Name>,
    options?: CallOptions,
  ): Promise<Reply<ResultOf<Name>>> {
    // socket.io would queue the call, and a judgment must not land minutes after it was made.
    if (!socket.connected) return NO_ANSWER;

    const id = `${socket.id}/${++calls}`;
    const cancel = (): void => void socket.emit("cancel", { workspace, call: id });
    options?.signal?.addEventListener("abort", cancel);
    if (options?.onProgress) readers.set(id, options.onProgress);

    const reply = await socket.emitWithAck("call", { workspace, command, input, id }).catch(() => NO_ANSWER);
    options?.signal?.removeEventListener("abort", cancel);
    readers.delete(id);
    return reply as Reply<ResultOf<Name>>;
  }

  return { serving: feeds.serving, open, demo, direct: (control) => void socket.emit("demo", control) };
}
