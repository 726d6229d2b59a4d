import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Exit } from "@/lib/activity/event";
import { GIT_LOCATION_VARIABLES } from "@/server/git/run";
import { drain } from "@/server/system/drain";
import { ifPresent } from "@/server/system/files";
import { OutputSample } from "@/server/system/output-sample";
import { endProcessTree, signalGroup } from "@/server/system/process-tree";

const CANCELLED = "was cancelled";

export interface ShellOptions {
  cwd: string;
  timeoutMs: number;
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
}

export interface ShellResult {
  exit: Exit;
  /** Why there is no exit code, worded to follow the command's name. */
  why: string | null;
  output: string;
  durationMs: number;
}

/** Runs a shell line in a process group of its own, and leaves none of its processes running. */
export async function runShell(line: string, { cwd, timeoutMs, signal, onOutput }: ShellOptions): Promise<ShellResult> {
  if (signal?.aborted) return { exit: { kind: "killed" }, why: CANCELLED, output: "", durationMs: 0 };
  if (!ifPresent(() => fs.statSync(cwd))?.isDirectory()) return notRun(`has no folder ${cwd} to run in`);

  const started = performance.now();
  const child = spawn("sh", ["-c", line], {
    cwd,
    env: environment(),
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const { pid } = child;
  if (pid === undefined) return notRun(`could not start: ${String((await once(child, "error"))[0])}`);

  const sample = new OutputSample();
  const pipes = [child.stdout, child.stderr];
  for (const pipe of pipes) {
    pipe.setEncoding("utf8").on("data", (text: string) => {
      sample.add(Buffer.from(text));
      onOutput?.(text);
    });
  }

  const killAtExit = (): void => void signalGroup(pid, "SIGKILL");
  process.once("exit", killAtExit);
  const waiting = new AbortController();
  const untilEnded = { signal: waiting.signal };
  const ending = await Promise.race([
    once(child, "exit").then(() => toEnding(child.exitCode, child.signalCode)),
    sleep(timeoutMs, killed(`ran past its limit of ${timeoutMs / 1000} s`), untilEnded),
    ...(signal ? [once(signal, "abort", untilEnded).then(() => killed(CANCELLED))] : []),
  ]);
  waiting.abort();
  const durationMs = Math.round(performance.now() - started);

  await endProcessTree(pid);
  process.off("exit", killAtExit);
  await drain(pipes);
  return { ...ending, output: sample.text(), durationMs };
}

type Ending = Pick<ShellResult, "exit" | "why">;

function toEnding(code: number | null, signal: NodeJS.Signals | null): Ending {
  return code === null ? killed(`was ended by ${signal}`) : { exit: { kind: "code", code }, why: null };
}

function killed(why: string): Ending {
  return { exit: { kind: "killed" }, why };
}

function notRun(why: string): ShellResult {
  return { exit: { kind: "not_run" }, why, output: "", durationMs: 0 };
}

function environment(): NodeJS.ProcessEnv {
  const colour = process.env.NO_COLOR ? {} : { FORCE_COLOR: "1", CLICOLOR_FORCE: "1" };
  const env: NodeJS.ProcessEnv = { ...process.env, ...colour };
  // With NODE_TEST_CONTEXT, `node --test` takes itself for a nested run, skips every file and exits 0.
  for (const name of [...GIT_LOCATION_VARIABLES, "NODE_TEST_CONTEXT"]) delete env[name];
  return env;
}
