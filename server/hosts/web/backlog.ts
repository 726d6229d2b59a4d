import type { EventEmitter } from "node:events";

/** In characters: some fifteen seconds at a thousand events a second. */
export const MAX_WAITING = 4_000_000;

/**
 * Calls `onStalled` once too much waits to be sent on an Engine.IO connection. The largest message is not counted,
 * since a snapshot may be of any size.
 */
export function limitBacklog(connection: Pick<EventEmitter, "on">, onStalled: () => void): void {
  let waiting = 0;
  let largest = 0;
  connection.on("flush", () => (waiting = largest = 0));
  connection.on("packetCreate", ({ data }: { data?: { length: number } }) => {
    waiting += data?.length ?? 0;
    largest = Math.max(largest, data?.length ?? 0);
    if (waiting - largest > MAX_WAITING) onStalled();
  });
}
