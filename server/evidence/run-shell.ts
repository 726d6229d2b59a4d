import fs from "node:fs";
import type { Exit } from "@/lib/activity/event";
import { GIT_LOCATION_VARIABLES } from "@/server/git/run";
import { ifPresent } from "@/server/system/files";
import { type ProcessEnd, type ProcessOptions, runProcess } from "@/server/system/run-process";

const MAX_OUTPUT_MEGABYTES = 250;

export interface ShellOptions extends Omit<ProcessOptions, "env"> {
  /** Variables to set besides the inherited ones. */
  env?: Record<string, string>;
}

export interface ShellResult {
  exit: Exit;
  /** Why there is no exit code, worded to follow the command's name. */
  why: string | null;
  output: string;
  durationMs: number;
}

/** Runs a line of the project's, such as a check, and leaves none of its processes running. */
export async function runShell(line: string, options: ShellOptions): Promise<ShellResult> {
  const { cwd, env, timeoutMs, signal } = options;
  if (!signal?.aborted && !ifPresent(() => fs.statSync(cwd))?.isDirectory())
    return { exit: { kind: "not_run" }, why: `has no folder ${cwd} to run in`, output: "", durationMs: 0 };

  const flood = new AbortController();
  let printed = 0;
  const { end, ...rest } = await runProcess("sh", ["-c", line], {
    ...options,
    env: { ...environment(), ...env },
    signal: signal ? AbortSignal.any([signal, flood.signal]) : flood.signal,
    onOutput(text) {
      printed += text.length;
      if (printed > MAX_OUTPUT_MEGABYTES * 1e6) flood.abort();
      else options.onOutput?.(text);
    },
  });
  if (flood.signal.aborted)
    return { exit: { kind: "killed" }, why: `printed more than ${MAX_OUTPUT_MEGABYTES} MB`, ...rest };
  return { ...toExit(end, timeoutMs, signal), ...rest };
}

function toExit(end: ProcessEnd, timeoutMs: number, signal?: AbortSignal): Pick<ShellResult, "exit" | "why"> {
  switch (end.kind) {
    case "exited":
      return { exit: { kind: "code", code: end.code }, why: null };
    case "signalled":
      return { exit: { kind: "killed" }, why: `was ended by ${end.signal}` };
    case "timed_out":
      return { exit: { kind: "killed" }, why: `ran past its limit of ${timeoutMs / 1000} s` };
    case "aborted":
      return {
        exit: { kind: "killed" },
        why:
          signal?.reason instanceof DOMException && signal.reason.name === "TimeoutError"
            ? "ran past `gate.budget`"
            : "was cancelled",
      };
    case "not_started":
      return { exit: { kind: "not_run" }, why: `could not start: ${String(end.error)}` };
  }
}

function environment(): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env };
  // With NODE_TEST_CONTEXT, `node --test` takes itself for a nested run, skips every file and exits 0.
  for (const name of [...GIT_LOCATION_VARIABLES, "NODE_TEST_CONTEXT"]) delete env[name];
  return env;
}
