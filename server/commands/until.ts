import { setTimeout as sleep } from "node:timers/promises";
import { WORKSPACE_FOLDERS } from "@/lib/fcop/folders";
import type { Session } from "@/server/context/context";
import { LEDGER_FILE } from "@/server/system/paths";

/** Looks again whenever the workspace changes, until it finds something. Null if the time runs out, or the caller leaves. */
export async function until<Found>(
  look: () => Promise<Found | null> | Found | null,
  seconds: number,
  { project, signal }: Session,
): Promise<Found | null> {
  const { watchUnder } = await import("@/server/system/watch-under");
  const deadline = performance.now() + seconds * 1000;
  let changed = new AbortController();
  const watcher = await watchUnder(project.root, [...WORKSPACE_FOLDERS, LEDGER_FILE], () => changed.abort());
  try {
    while (!signal?.aborted) {
      changed = new AbortController();
      await project.skim(({ envelopes, ledger }) => envelopes.openTasks(ledger.retired));
      const found = await look();
      const left = deadline - performance.now();
      if (found !== null || left <= 0) return found;
      const woken = AbortSignal.any(signal ? [changed.signal, signal] : [changed.signal]);
      await sleep(left, undefined, { signal: woken }).catch(() => undefined);
    }
    return null;
  } finally {
    await watcher.close();
  }
}
