import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/text/words";

/** Turns any number of requests into runs of `work` that never overlap. The wait does not restart, so it is bounded. */
export function coalesced(waitMs: number, work: () => Promise<void>): () => void {
  let wanted = false;
  let running = false;
  const drain = async (): Promise<void> => {
    running = true;
    while (wanted) {
      await sleep(waitMs);
      wanted = false;
      await work().catch((error: unknown) => console.error(`Holdpoint: ${messageOf(error)}`));
    }
    running = false;
  };
  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
