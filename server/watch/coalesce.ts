import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage } from "@/lib/base/words";

interface Schedule {
  (): void;
  /** Waits for the run under way. No other follows it. */
  stop(): Promise<void>;
}

/** Turns any number of requests into runs of `work` that never overlap. The wait does not restart, so it is bounded. */
export function coalesced(waitMs: number, work: () => Promise<void>): Schedule {
  let wanted = false;
  let stopped = false;
  let running: Promise<void> | null = null;
  const drain = async (): Promise<void> => {
    while (wanted) {
      await sleep(waitMs);
      wanted = false;
      if (!stopped) await work().catch((error: unknown) => console.error(`Holdpoint: ${errorMessage(error)}`));
    }
    running = null;
  };
  const request = (): void => {
    wanted = true;
    running ??= drain();
  };
  const stop = async (): Promise<void> => {
    stopped = true;
    await running;
  };
  return Object.assign(request, { stop });
}
