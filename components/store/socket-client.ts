import { io, type Socket } from "socket.io-client";
import { createStore } from "zustand";
import type { CommandName, InputOf, ResultOf } from "@/lib/commands/table";
import { follow } from "@/lib/wire/follow";
import type { ChangeBatch, ClientMessages, Reply, ServerMessages } from "@/lib/wire/messages";
import type { Client, Feed } from "./client";

const NO_ANSWER: Reply<never> = {
  ok: false,
  error: { code: "failed", message: "The connection was lost before an answer came. Look again before you retry." },
};

export function createSocketClient(): Client {
  const feed = createStore<Feed>(() => ({ link: "connecting", snapshot: null }));
  const socket: Socket<ServerMessages, ClientMessages> = io({
    transports: ["websocket"],
    autoConnect: false,
    reconnectionDelay: 500,
    reconnectionDelayMax: 2000,
  });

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
    socket.on("disconnect", () => feed.setState({ link: "lost" }));
    socket.on("connect_error", () => feed.setState({ link: "lost" }));
    socket.connect();

    return () => {
      socket.off().disconnect();
    };
  }

  async function call<Name extends CommandName>(command: Name, input: InputOf<Name>): Promise<Reply<ResultOf<Name>>> {
    const { snapshot } = feed.getState();
    // socket.io would queue the call, and a judgment must not land minutes after it was made.
    if (!snapshot || !socket.connected) return NO_ANSWER;
    const reply = await socket
      .emitWithAck("call", { workspace: snapshot.workspace, command, input })
      .catch(() => NO_ANSWER);
    return reply as Reply<ResultOf<Name>>;
  }

  return { feed, open, call };
}
