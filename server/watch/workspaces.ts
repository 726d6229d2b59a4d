import { EventEmitter } from "node:events";
import type { Call, ChangeBatch, Listing, Reply, Snapshot } from "@/lib/api/messages";
import { Refusal, toRefusal } from "@/lib/base/refusal";
import { runCommand } from "@/server/commands/run";
import { COMMANDS, isCommandName } from "@/server/commands/table";
import type { Session } from "@/server/context/context";
import type { LiveWorkspace } from "./live-workspace";
import { machineName } from "./machine";
import type { Following, Source, SourceEvents } from "./source";

/** The workspaces whose files are beside this server, by id. They may come and go while pages are open. */
export class Workspaces extends EventEmitter<SourceEvents> implements Source {
  readonly #byId = new Map<string, LiveWorkspace>();
  readonly #forward = (batch: ChangeBatch): boolean => this.emit("changes", batch);

  /** Oldest first. */
  all(): LiveWorkspace[] {
    return [...this.#byId.values()];
  }

  add(live: LiveWorkspace): void {
    this.#byId.set(live.snapshot.workspace, live.on("changes", this.#forward));
    this.emit("listings");
    this.emit("snapshot", live.snapshot);
  }

  async remove(live: LiveWorkspace): Promise<void> {
    this.#byId.delete(live.snapshot.workspace);
    this.emit("listings");
    await live.off("changes", this.#forward).close();
  }

  listings(): Listing[] {
    const here = { machine: machineName(), local: true, online: true, lastHeard: null };
    return [...this.#byId.keys()].map((workspace) => ({ workspace, ...here }));
  }

  snapshots(): Snapshot[] {
    return this.all().map((live) => live.snapshot);
  }

  /** `readOnly` says why this caller may not write, even where this server's own pages may. */
  async answer(call: Call, following: Following, readOnly: string | null = null): Promise<Reply> {
    try {
      if (!isCommandName(call.command)) throw new Refusal("usage", "There is no such command.");
      if (COMMANDS[call.command].terminalOnly)
        throw new Refusal("usage", `Run \`holdpoint ${call.command}\` in a terminal. A page cannot name files.`);
      const live = this.#byId.get(call.workspace);
      if (!live) throw new Refusal("no_workspace", "This server does not have that workspace.");
      // A landing has no output but its steps.
      const onProgress = call.command === "land" ? following.onOutput : undefined;
      const session = { ...adminSession(live), ...following, onProgress, readOnly: live.readOnly ?? readOnly };
      return { ok: true, result: await runCommand(call.command, call.input, session) };
    } catch (error) {
      return { ok: false, error: toRefusal(error) };
    }
  }
}

function adminSession(live: LiveWorkspace): Session {
  const { project, observer } = live;
  const caller = { kind: "admin", channel: "dashboard" } as const;
  return {
    project,
    observer,
    caller,
    worktree: project.root,
    cwd: project.root,
    watched: true,
    audit: () => live.audit(),
  };
}
