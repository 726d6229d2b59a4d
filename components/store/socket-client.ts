import { io, type Socket } from "socket.io-client";
import { createStore, type StoreApi } from "zustand";
import type { CommandName, InputOf, ResultOf } from "@/lib/commands/table";
import type { DemoControl, DemoState } from "@/lib/wire/demo";
import { follow } from "@/lib/wire/follow";
import type { ChangeBatch, ClientMessages, Reply, ServerMessages } from "@/lib/wire/messages";
import type { CallOptions, Client, Feed } from "./client";

const NO_ANSWER: Reply<never> = {
  ok: false,
  error: { code: "failed", message: "The connection was lost before an answer came. Look again before you retry." },
};

export interface SocketClient extends Client {
  /** Stays null unless the server is playing a demo. */
  demo: StoreApi<DemoState | null>;
  direct: (control: DemoControl) => void;
}

export function createSocketClient(): SocketClient {
  const demo = createStore<DemoState | null>(() => null);
  const feed = createStore<Feed>(() => ({ link: "connecting", snapshot: null }));
  const socket: Socket<ServerMessages, ClientMessages> = io({
    transports: ["websocket"],
    autoConnect: false,
    reconnectionDelay: 500,
    reconnectionDelayMax: 2000,
  });
  const readers = new Map<string, (text: string) => void>();
  let calls = 0;

  function applyBatch(batch: ChangeBatch): void {
    const { snapshot } = feed.getState();
    if (snapshot?.workspace !== batch.workspace) return;
    const next = follow(snapshot, batch);
    if (next === "gap") socket.emit("resync", { workspace: batch.workspace });
    else feed.setState({ snapshot: next });
  }

  function open(): () => void {
    socket.on("snapshot", (snapshot) => feed.setState({ link: "live", snapshot }));
    socket.on("changes", applyBatch);
    socket.on("demo", (state) => demo.setState(state, true));
    socket.on("progress", (progress) => readers.get(progress.call)?.(progress.text));
    socket.on("disconnect", (reason) => {
      feed.setState({ link: "lost" });
      // A server that shuts down says goodbye, and after that socket.io would not try again.
      if (reason === "io server disconnect") socket.connect();
    });
    socket.on("connect_error", () => feed.setState({ link: "lost" }));
    socket.connect();

    return () => {
      socket.off().disconnect();
    };
  }

  async function call<Name extends CommandName>(
    command: Name,
    input: InputOf<Name>,
    options?: CallOptions,
  ): Promise<Reply<ResultOf<Name>>> {
    const workspace = feed.getState().snapshot?.workspace;
    // socket.io would queue the call, and a judgment must not land minutes after it was made.
    if (workspace === undefined || !socket.connected) return NO_ANSWER;

    const id = `${socket.id}/${++calls}`;
    const cancel = (): void => void socket.emit("cancel", { workspace, call: id });
    options?.signal?.addEventListener("abort", cancel);
    if (options?.onProgress) readers.set(id, options.onProgress);

    const reply = await socket.emitWithAck("call", { workspace, command, input, id }).catch(() => NO_ANSWER);
    options?.signal?.removeEventListener("abort", cancel);
    readers.delete(id);
    return reply as Reply<ResultOf<Name>>;
  }

  return { feed, open, call, demo, direct: (control) => void socket.emit("demo", control) };
}
