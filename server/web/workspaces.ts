import { EventEmitter } from "node:events";
import type { ChangeBatch } from "@/lib/wire/messages";
import type { LiveWorkspace } from "@/server/watch/live-workspace";

/** The workspaces that one server shows, by id. They may come and go while pages are open. */
export class Workspaces extends EventEmitter<{ added: [LiveWorkspace]; changes: [ChangeBatch] }> {
  readonly #byId = new Map<string, LiveWorkspace>();
  readonly #forward = (batch: ChangeBatch): boolean => this.emit("changes", batch);

  get(id: string): LiveWorkspace | undefined {
    return this.#byId.get(id);
  }

  /** Oldest first. */
  all(): LiveWorkspace[] {
    return [...this.#byId.values()];
  }

  add(live: LiveWorkspace): void {
    this.#byId.set(live.snapshot.workspace, live.on("changes", this.#forward));
    this.emit("added", live);
  }

  async remove(live: LiveWorkspace): Promise<void> {
    this.#byId.delete(live.snapshot.workspace);
    await live.off("changes", this.#forward).close();
  }
}
