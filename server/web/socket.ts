import type { Server as HttpServer } from "node:http";
import { Server } from "socket.io";
import * as z from "zod";
import { Refusal, refusalOf } from "@/lib/commands/refusal";
import { isCommandName } from "@/lib/commands/table";
import type { ClientMessages, Reply, ServerMessages } from "@/lib/wire/messages";
import type { Session } from "@/server/commands/context";
import { runCommand } from "@/server/commands/run";
import { SeenEvidence } from "@/server/commands/seen-evidence";
import type { LiveWorkspace } from "@/server/watch/live-workspace";
import type { Gate } from "./gate";

const callSchema = z.object({ workspace: z.string(), command: z.string(), input: z.unknown() });

export function attachSocket(http: HttpServer, gate: Gate, live: LiveWorkspace): void {
  const io = new Server<ClientMessages, ServerMessages>(http, {
    serveClient: false,
    // Next's own socket shares the port in development.
    destroyUpgrade: process.env.NODE_ENV !== "development",
    // A server that is gone without closing the connection is noticed within ten seconds.
    pingInterval: 5000,
    pingTimeout: 5000,
    allowRequest: (request, decide) => decide(null, gate.admits(request)),
  });
  const { project, observer, readOnly } = live;
  const session: Session = {
    project,
    observer,
    readOnly,
    caller: { kind: "admin", channel: "dashboard" },
    worktree: project.root,
    watched: true,
    seen: new SeenEvidence(),
  };

  live.on("changes", (batch) => io.emit("changes", batch));
  io.on("connection", (socket) => {
    socket.emit("snapshot", live.snapshot);
    socket.on("resync", () => socket.emit("snapshot", live.snapshot));
    socket.on("call", (call, reply) => {
      if (typeof reply === "function") void answer(call, live, session).then(reply);
    });
  });
}

async function answer(message: unknown, live: LiveWorkspace, session: Session): Promise<Reply> {
  try {
    const { data: call } = callSchema.safeParse(message);
    if (!call || !isCommandName(call.command)) throw new Refusal("usage", "There is no such command.");
    if (call.workspace !== live.snapshot.workspace)
      throw new Refusal("no_workspace", "This server does not have that workspace.");
    return { ok: true, result: await runCommand(call.command, call.input, session) };
  } catch (error) {
    return { ok: false, error: refusalOf(error) };
  }
}
