import { randomUUID } from "node:crypto";
import type { Server as HttpServer, IncomingMessage } from "node:http";
import { Server, type Socket } from "socket.io";
import * as z from "zod";
import type { ClientMessages, Directory, Snapshot, ServerMessages } from "@/lib/api/messages";
import { MAX_ENVELOPE_BYTES } from "@/lib/base/limits";
import type { Remote, Source } from "@/server/watch/source";
import type { Workspaces } from "@/server/watch/workspaces";
import { limitBacklog } from "./backlog";
import type { Gate } from "./gate";

const callSchema = z.object({
  workspace: z.string(),
  command: z.string(),
  input: z.unknown(),
  id: z.string().optional(),
});
const cancelSchema = z.object({ call: z.string() });
const resyncSchema = z.object({ workspace: z.string() });

export type PageSocket = Socket<ClientMessages, ServerMessages>;

/** Something that talks to the pages over the same socket, and ends with the server. */
export interface SocketExtension {
  onConnection(socket: PageSocket): void;
  close(): Promise<void>;
}

export interface Shown {
  workspaces: Workspaces;
  remote?: Remote;
  extension?: SocketExtension;
  /** Pages wait for this, so that the first directory they see is whole. */
  loaded?: Promise<unknown>;
}

export function attachSocket(http: HttpServer, gate: Gate, { workspaces, remote, extension, loaded }: Shown): void {
  const io = new Server<ClientMessages, ServerMessages>(http, {
    serveClient: false,
    // The largest envelope fits, even with every character escaped. Past this, the socket is closed with no answer.
    maxHttpBufferSize: 8 * MAX_ENVELOPE_BYTES,
    // Next's own socket shares the port in development.
    destroyUpgrade: process.env.NODE_ENV !== "development",
    // A server that is gone without closing the connection is noticed within ten seconds.
    pingInterval: 5000,
    pingTimeout: 5000,
  });
  // Every request is checked: `allowRequest` would see a connection's first, but not its polls or its upgrade.
  io.engine.use((request: IncomingMessage, _response: unknown, next: (error?: Error) => void) =>
    next(gate.admits(request) ? undefined : new Error("Forbidden")),
  );
  const answers = new Map<Promise<void>, AbortController>();
  const sources: Source[] = remote ? [workspaces, remote] : [workspaces];
  const snapshots = (): Snapshot[] => sources.flatMap((source) => source.snapshots());
  const directory = (): Directory => ({
    workspaces: sources.flatMap((source) => source.listings()),
    redis: remote?.redis ?? null,
  });

  for (const source of sources) {
    source.on("listings", () => io.emit("directory", directory()));
    // Encoding a snapshot is costly, even for nobody.
    source.on("snapshot", (snapshot) => io.sockets.sockets.size > 0 && io.emit("snapshot", snapshot));
    source.on("changes", (batch) => io.emit("changes", batch));
  }
  if (loaded) io.use((_, admit) => void loaded.then(() => admit()));
  io.on("connection", (socket) => {
    // A page that has stopped reading is dropped. It starts again from a snapshot when it wakes.
    limitBacklog(socket.conn, () => socket.conn.close(true));
    extension?.onConnection(socket);
    socket.emit("directory", directory());
    for (const snapshot of snapshots()) socket.emit("snapshot", snapshot);
    socket.on("resync", (message) => {
      const asked = resyncSchema.safeParse(message).data?.workspace;
      const snapshot = snapshots().find(({ workspace }) => workspace === asked);
      if (snapshot) socket.emit("snapshot", snapshot);
    });
    const lasting = new WeakSet<AbortController>();
    const running = new Map<string, AbortController>();
    socket.on("call", (message, reply) => {
      if (typeof reply !== "function") return;
      const { data: call } = callSchema.safeParse(message);
      if (!call) return reply({ ok: false, error: { code: "usage", message: "There is no such command." } });
      const id = call.id ?? randomUUID();
      const cancel = new AbortController();
      const onOutput = (text: string): boolean =>
        socket.emit("progress", { workspace: call.workspace, call: id, text });
      running.set(id, cancel);
      const source = remote?.has(call.workspace) ? remote : workspaces;
      const answered = source.answer(call, { signal: cancel.signal, onOutput }).then((result) => {
        running.delete(id);
        answers.delete(answered);
        reply(result);
      });
      answers.set(answered, cancel);
      if (call.command === "check" || call.command === "land") lasting.add(cancel);
    });
    socket.on("cancel", (message) => running.get(cancelSchema.safeParse(message).data?.call ?? "")?.abort());
    // A check or a landing is recorded for everyone, so it outlives a page that is reloaded. Its timeout bounds it.
    socket.on("disconnect", () => {
      for (const cancel of running.values()) if (!lasting.has(cancel)) cancel.abort();
    });
  });
  // Checks run in process groups of their own, which the terminal's Ctrl-C does not reach.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // Not `once`: under npm, one Ctrl-C arrives twice.
    process.on(signal, () => {
      io.disconnectSockets(true);
      for (const cancel of answers.values()) cancel.abort();
      void Promise.allSettled([...answers.keys(), extension?.close(), remote?.close()]).then(() => process.exit());
    });
  }
}
