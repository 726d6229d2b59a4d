import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";

/** How long to wait for the last output, when a daemon out of our reach still holds the pipes. */
const DRAIN_MS = 1000;

/** Takes the last output of a process that has ended, and closes its pipes. */
export async function drain(pipes: readonly Readable[]): Promise<void> {
  await Promise.allSettled(pipes.map((pipe) => finished(pipe, { signal: AbortSignal.timeout(DRAIN_MS) })));
  for (const pipe of pipes) pipe.destroy();
}
