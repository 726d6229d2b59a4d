import { setTimeout as sleep } from "node:timers/promises";
import { type Errand, errandsFor } from "@/lib/agents/errands";
import { WORKSPACE_FOLDERS } from "@/lib/fcop/place";
import { authorize } from "@/lib/seats/access";
import { LEDGER_FILE } from "@/server/store/paths";
import { Context, type Handlers, type Session } from "./context";

export const waitHandlers: Handlers<"wait"> = {
  async wait({ timeout }, { session }) {
    const { project, signal } = session;
    const { watchUnder } = await import("@/server/watch/watch-under");
    const deadline = performance.now() + timeout * 1000;
    let changed = new AbortController();
    const watcher = await watchUnder(project.root, [...WORKSPACE_FOLDERS, LEDGER_FILE], () => changed.abort());
    try {
      while (!signal?.aborted) {
        changed = new AbortController();
        await project.read();
        const errands = await collect(session);
        const left = deadline - performance.now();
        if (errands.length > 0 || left <= 0) return { errands };
        const woken = AbortSignal.any(signal ? [changed.signal, signal] : [changed.signal]);
        await sleep(left, undefined, { signal: woken }).catch(() => undefined);
      }
      return { errands: [] };
    } finally {
      await watcher.close();
    }
  },
};

async function collect(session: Session): Promise<Errand[]> {
  const { project, caller } = session;
  // ADMIN may have freed the seat meanwhile.
  const actor = authorize("seated", caller, project.workspace);
  const errands = errandsFor(actor, project.workspace);
  if (!errands.some(({ kind }) => kind === "judgment")) return errands;
  return project.write(async () => {
    const current = errandsFor(actor, project.workspace);
    const judged = current.filter(({ kind }) => kind === "judgment");
    new Context(session, actor).commit(judged.map(({ task }) => ({ type: "told", task: task.name })));
    return current;
  });
}
