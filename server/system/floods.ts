/** Far fewer than the kernel queues, which on Linux is 16,384 unless it was told otherwise. */
const FLOOD = 1000;

const listeners = new Set<() => void>();
let eventsThisTurn = 0;

/**
 * The kernel drops events without a word when its queue is full, and all watchers of a process share that queue.
 * Node empties it in one turn, so a turn with very many events is the sign that any watcher may have lost some.
 */
export function onFlood(until: AbortSignal, listener: () => void): void {
  listeners.add(listener);
  until.addEventListener("abort", () => listeners.delete(listener));
}

export function noteEvent(): void {
  if (eventsThisTurn++ > 0) return;
  setImmediate(() => {
    if (eventsThisTurn >= FLOOD) for (const listener of listeners) listener();
    eventsThisTurn = 0;
  });
}
