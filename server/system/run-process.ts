import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { OutputSample } from "./output-sample";
import { endProcessTree } from "./process-tree";
import { startWatchdog } from "./watchdog";

const END_GROUP = 'kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"';

/** How long to wait for the last output, when a daemon out of our reach still holds the pipes. */
const DRAIN_MS = 1000;

export interface ProcessOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  /** For standard input, which is closed after it. */
  input?: string;
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
}

export type ProcessEnd =
  | { kind: "exited"; code: number }
  | { kind: "signalled"; signal: NodeJS.Signals | null }
  | { kind: "timed_out" }
  | { kind: "aborted" }
  | { kind: "not_started"; error: unknown };

export interface ProcessResult {
  end: ProcessEnd;
  /** The head and the tail of both output streams. */
  output: string;
  durationMs: number;
}

/** Runs a program in a process group of its own, and leaves none of its processes running, even if this one dies. */
export async function runProcess(
  program: string,
  args: readonly string[],
  { cwd, env, timeoutMs, input, signal, onOutput }: ProcessOptions,
): Promise<ProcessResult> {
  if (signal?.aborted) return withoutRun({ kind: "aborted" });

  const started = performance.now();
  const stdin = input === undefined ? "ignore" : "pipe";
  const child = spawn(program, args, { cwd, env, detached: true, stdio: [stdin, "pipe", "pipe"] });
  const { pid } = child;
  if (pid === undefined) return withoutRun({ kind: "not_started", error: (await once(child, "error"))[0] });
  const dismissWatchdog = startWatchdog(END_GROUP, [String(pid)]);

  // A program may exit without reading. Its status then tells what went wrong.
  child.stdin?.on("error", () => undefined).end(input);
  const sample = new OutputSample();
  const pipes = [child.stdout, child.stderr].filter((pipe) => pipe !== null);
  for (const pipe of pipes) {
    pipe.setEncoding("utf8").on("data", (text: string) => {
      sample.add(Buffer.from(text));
      onOutput?.(text);
    });
  }

  const waiting = new AbortController();
  const untilEnded = { signal: waiting.signal };
  const end = await Promise.race([
    once(child, "exit").then(() => toEnd(child.exitCode, child.signalCode)),
    sleep<ProcessEnd>(timeoutMs, { kind: "timed_out" }, untilEnded),
    ...(signal ? [once(signal, "abort", untilEnded).then((): ProcessEnd => ({ kind: "aborted" }))] : []),
  ]);
  waiting.abort();
  const durationMs = Math.round(performance.now() - started);

  await endProcessTree(pid);
  dismissWatchdog();
  await drain(pipes);
  return { end, output: sample.text(), durationMs };
}

function toEnd(code: number | null, signal: NodeJS.Signals | null): ProcessEnd {
  return code === null ? { kind: "signalled", signal } : { kind: "exited", code };
}

function withoutRun(end: ProcessEnd): ProcessResult {
  return { end, output: "", durationMs: 0 };
}

/** Takes the last output of a process that has ended, and closes its pipes. */
export async function drain(pipes: readonly Readable[]): Promise<void> {
  await Promise.allSettled(pipes.map((pipe) => finished(pipe, { signal: AbortSignal.timeout(DRAIN_MS) })));
  for (const pipe of pipes) pipe.destroy();
}
