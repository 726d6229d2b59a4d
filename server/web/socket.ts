import { randomUUID } from "node:crypto";
import type { Server as HttpServer } from "node:http";
import { Server, type Socket } from "socket.io";
import * as z from "zod";
import { Refusal, refusalOf } from "@/lib/commands/refusal";
import { isCommandName } from "@/lib/commands/table";
import type { Call, ClientMessages, Reply, ServerMessages } from "@/lib/wire/messages";
import type { Session } from "@/server/commands/context";
import { runCommand } from "@/server/commands/run";
import type { LiveWorkspace } from "@/server/watch/live-workspace";
import { limitBacklog } from "./backlog";
import type { Gate } from "./gate";
import type { Workspaces } from "./workspaces";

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
export interface Guest {
  attend(socket: PageSocket): void;
  close(): Promise<void>;
}

export function attachSocket(http: HttpServer, gate: Gate, workspaces: Workspaces, guest?: Guest): void {
  const io = new Server<ClientMessages, ServerMessages>(http, {
    serveClient: false,
    // Next's own socket shares the port in development.
    destroyUpgrade: process.env.NODE_ENV !== "development",
    // A server that is gone without closing the connection is noticed within ten seconds.
    pingInterval: 5000,
    pingTimeout: 5000,
    allowRequest: (request, decide) => decide(null, gate.admits(request)),
  });
  const answers = new Set<Promise<void>>();

  workspaces.on("added", (live) => io.emit("snapshot", live.snapshot));
  workspaces.on("changes", (batch) => io.emit("changes", batch));
  io.on("connection", (socket) => {
    // A page that has stopped reading is dropped. It starts again from a snapshot when it wakes.
    limitBacklog(socket.conn, () => socket.conn.close(true));
    guest?.attend(socket);
    for (const live of workspaces.all()) socket.emit("snapshot", live.snapshot);
    socket.on("resync", (message) => {
      const live = workspaces.get(resyncSchema.safeParse(message).data?.workspace ?? "");
      if (live) socket.emit("snapshot", live.snapshot);
    });
    const running = new Map<string, AbortController>();
    socket.on("call", (message, reply) => {
      if (typeof reply !== "function") return;
      const { data: call } = callSchema.safeParse(message);
      const id = call?.id ?? randomUUID();
      const cancel = new AbortController();
      const onOutput = (text: string): boolean =>
        socket.emit("progress", { workspace: call?.workspace ?? "", call: id, text });
      running.set(id, cancel);
      const answered = answer(call, workspaces, { signal: cancel.signal, onOutput }).then((result) => {
        running.delete(id);
        answers.delete(answered);
        reply(result);
      });
      answers.add(answered);
    });
    socket.on("cancel", (message) => running.get(cancelSchema.safeParse(message).data?.call ?? "")?.abort());
    // Nothing goes on running that nobody can see or stop.
    socket.on("disconnect", () => running.forEach((cancel) => cancel.abort()));
  });
  // Checks run in process groups of their own, which the terminal's Ctrl-C does not reach.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // Not `once`: under npm, one Ctrl-C arrives twice.
    process.on(signal, () => {
      io.disconnectSockets(true);
      void Promise.allSettled([...answers, guest?.close()]).then(() => process.exit());
    });
  }
}

async function answer(
  call: Call | undefined,
  workspaces: Workspaces,
  following: Pick<Session, "signal" | "onOutput">,
): Promise<Reply> {
  try {
    if (!call || !isCommandName(call.command)) throw new Refusal("usage", "There is no such command.");
    const live = workspaces.get(call.workspace);
    if (!live) throw new Refusal("no_workspace", "This server does not have that workspace.");
    return { ok: true, result: await runCommand(call.command, call.input, { ...sessionOf(live), ...following }) };
  } catch (error) {
    return { ok: false, error: refusalOf(error) };
  }
}

function sessionOf({ project, observer, readOnly }: LiveWorkspace): Session {
  const caller = { kind: "admin", channel: "dashboard" } as const;
  return { project, observer, readOnly, caller, worktree: project.root, cwd: project.root, watched: true };
}
