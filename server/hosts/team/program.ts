import { errorMessage } from "@/lib/base/words";
import { runProcess } from "@/server/system/run-process";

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

/** Runs a seat's program for one turn, with no shell. */
export async function runProgram(
  { program, args, ...options }: Invocation,
  seconds: number,
  signal: AbortSignal,
): Promise<Ending & { output: string }> {
  const { end, output } = await runProcess(program, args, { ...options, timeoutMs: seconds * 1000, signal });
  switch (end.kind) {
    case "exited":
      return { how: end.code === 0 ? "exited" : "crashed", why: `exited with ${end.code}`, output };
    case "signalled":
      return { how: "crashed", why: `was ended by ${end.signal}`, output };
    case "timed_out":
      return { how: "timed_out", why: `ran past its limit of ${seconds} s`, output };
    case "aborted":
      return { how: "stopped", why: "was stopped", output };
    case "not_started":
      throw new Error(`${program} could not start: ${errorMessage(end.error)}`);
  }
}
