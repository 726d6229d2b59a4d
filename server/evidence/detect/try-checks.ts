import { errorMessage } from "@/lib/base/words";
import { runShell } from "@/server/evidence/run-shell";
import { inScratch, type Scratch, ScratchError } from "@/server/evidence/scratch/scratch";
import { checkoutAround } from "@/server/git/checkout";
import { gitBytes, splitLines } from "@/server/git/run";
import { TreeStore } from "@/server/git/tree-store";
import type { DetectedChecks } from "./detect";

const LIMIT_MS = 60_000;

export interface Trial {
  name: string;
  run: string;
  result: "passed" | "failed" | "not_run";
  /** What there is to add to the result. */
  why: string | null;
  /** Whether it went into the settings. */
  kept: boolean;
}

interface Watching {
  signal?: AbortSignal;
  onProgress?: (text: string) => void;
}

type Outcome = Omit<Trial, "name" | "run">;

/** Runs each check once on a copy of the working files. */
export async function tryChecks(root: string, detected: DetectedChecks, watching: Watching): Promise<Trial[]> {
  const trials: Trial[] = [];
  let tree: string | undefined;
  for (const [name, { run }] of Object.entries(detected.checks)) {
    if (watching.signal?.aborted) break;
    if (!checkoutAround(root)) {
      trials.push({ name, run, result: "not_run", why: "this is not a git repository", kept: true });
      continue;
    }
    watching.onProgress?.(`Trying ${name}: ${run}`);
    const store = new TreeStore(root);
    tree ??= await store.snapshot(root);
    const outcome = await inScratch({ worktree: root, store, tree }, (scratch) =>
      tryCheck(run, /\btests\b/.test(name), scratch, watching.signal),
    ).catch((error: unknown): Outcome => {
      if (!(error instanceof ScratchError)) throw error;
      return { result: "not_run", why: errorMessage(error), kept: true };
    });
    trials.push({ name, run, ...outcome });
  }
  for (const { name, run, program } of detected.uninstalled)
    trials.push({ name, run, result: "not_run", why: `${program} is not installed`, kept: false });
  return trials;
}

async function tryCheck(run: string, isTests: boolean, scratch: Scratch, signal?: AbortSignal): Promise<Outcome> {
  const { folder: cwd, env, top } = scratch;
  const { exit, why, output } = await runShell(run, { cwd, env, timeoutMs: LIMIT_MS, signal });
  if (exit.kind !== "code") return { result: "not_run", why: `it ${why}`, kept: true };
  const result = exit.code === 0 ? "passed" : "failed";
  const changed = await gitBytes(top, ["diff", "--name-only", "-z", scratch.commit, "--"], "");
  const [rewritten] = splitLines(changed.toString(), "\0");
  if (rewritten) return { result, why: `it rewrites ${rewritten}`, kept: false };
  if (exit.code === 0) return { result, why: null, kept: true };
  const absent = /([\w.-]+): (?:command )?not found$|python[\d.]*: No module named ([\w.]+)$/m.exec(output);
  // A failing test may print the same words, and must not be taken for a missing program.
  if (absent && (exit.code === 127 || absent[2] || !isTests))
    return { result: "not_run", why: `${absent[1] ?? absent[2]} is not installed`, kept: isTests };
  return { result, why: `exit ${exit.code}`, kept: true };
}
