import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage } from "@/lib/base/words";
import { drain } from "@/server/system/drain";
import { OutputSample } from "@/server/system/output-sample";
import { endProcessTree } from "@/server/system/process-tree";
import { startWatchdog } from "@/server/system/watchdog";

const END_GROUP = 'kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"';

export interface Invocation {
  program: string;
  args: string[];
  /** For standard input, which is closed after it. */
  input: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export interface Ending {
  how: "exited" | "crashed" | "timed_out" | "stopped";
  /** Worded to follow the seat's name. */
  why: string;
}

/** Runs a program, with no shell, in a process group of its own, and leaves none of its processes running. */
export async function runProgram(
  { program, args, input, cwd, env }: Invocation,
  seconds: number,
  signal: AbortSignal,
): Promise<Ending & { output: string }> {
  if (signal.aborted) return { ...STOPPED, output: "" };
  const child = spawn(program, args, { cwd, env, detached: true });
  const { pid } = child;
  if (pid === undefined)
    throw new Error(`${program} could not start: ${errorMessage((await once(child, "error"))[0])}`);

  // A program may exit without reading. Its status then tells what went wrong.
  child.stdin.on("error", () => undefined).end(input);
  const sample = new OutputSample();
  const pipes = [child.stdout, child.stderr];
  for (const pipe of pipes) pipe.on("data", (chunk: Buffer) => sample.add(chunk));

  const dismissWatchdog = startWatchdog(END_GROUP, [String(pid)]);
  const waiting = new AbortController();
  const untilEnded = { signal: waiting.signal };
  const ending = await Promise.race([
    once(child, "exit").then(() => toEnding(child.exitCode, child.signalCode)),
    sleep<Ending>(seconds * 1000, { how: "timed_out", why: `ran past its limit of ${seconds} s` }, untilEnded),
    once(signal, "abort", untilEnded).then(() => STOPPED),
  ]);
  waiting.abort();

  await endProcessTree(pid);
  dismissWatchdog();
  await drain(pipes);
  return { ...ending, output: sample.text() };
}

const STOPPED: Ending = { how: "stopped", why: "was stopped" };

function toEnding(code: number | null, signal: NodeJS.Signals | null): Ending {
  if (code === null) return { how: "crashed", why: `was ended by ${signal}` };
  return { how: code === 0 ? "exited" : "crashed", why: `exited with ${code}` };
}
