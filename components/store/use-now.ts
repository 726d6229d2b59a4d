import { useSyncExternalStore } from "react";
import { useMoment } from "./moment";

const TICK_MS = 10_000;

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

function read(): number {
  return Math.floor(Date.now() / TICK_MS) * TICK_MS;
}

/** The moment that ages are counted from. */
export function useNow(): number {
  const now = useSyncExternalStore(subscribe, read, read);
  const moment = useMoment();
  return moment ? Date.parse(moment) : now;
}
