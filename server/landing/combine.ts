import type { Commit } from "@/lib/evidence/change/work";
import type { Settings } from "@/lib/settings/settings";
import { inScratch } from "@/server/evidence/scratch/scratch";
import { git, gitBytes, splitLines } from "@/server/git/run";
import type { TreeStore } from "@/server/git/tree-store";
import { runShell } from "@/server/evidence/run-shell";
import { shellWord } from "@/lib/base/words";

const HOOKS_LIMIT_MS = 10 * 60 * 1000;

export interface Combination {
  store: TreeStore;
  worktree: string;
  /** The target's. */
  tip: string;
  method: Settings["land"]["method"];
  delivered: Commit;
  base: string | null;
  message: string;
  /** It is a snapshot, which is no commit to keep. */
  isSnapshot: boolean;
  signal?: AbortSignal;
}

export type Combined =
  | { kind: "combined"; commit: string; pack: Buffer }
  | { kind: "conflict"; files: string[] }
  | { kind: "refused"; output: string };

/** Puts a delivery on a tip, in a scratch checkout that has the repository's hooks and settings. */
export async function combine(combination: Combination): Promise<Combined> {
  const { store, worktree, tip, signal } = combination;
  const line = await commandLine(combination);
  return inScratch({ worktree, store, commit: tip }, async ({ top, env }): Promise<Combined> => {
    const quiet = { GIT_EDITOR: "true", GIT_SEQUENCE_EDITOR: "true" };
    const { exit, why, output } = await runShell(line, {
      cwd: top,
      env: { ...env, ...quiet },
      timeoutMs: HOOKS_LIMIT_MS,
      signal,
    });
    if (exit.kind !== "code" || exit.code !== 0) {
      const files = splitLines(await git(top, ["diff", "-z", "--name-only", "--diff-filter=U"]), "\0");
      return files.length > 0
        ? { kind: "conflict", files }
        : { kind: "refused", output: why ? `git ${why}` : output.trim() };
    }
    const commit = (await git(top, ["rev-parse", "HEAD"])).trim();
    const pack = await gitBytes(top, ["pack-objects", "--quiet", "--revs", "--stdout"], `${commit}\n^${tip}\n`);
    await store.git(["unpack-objects", "-q"], pack);
    return { kind: "combined", commit, pack };
  });
}

async function commandLine({ store, tip, method, delivered, base, message, isSnapshot }: Combination): Promise<string> {
  const run = (...args: string[]): string => ["git", "-c", "rerere.enabled=false", ...args].map(shellWord).join(" ");
  if (method === "merge" && !isSnapshot) {
    // Fast-forward only would refuse all but the first of a queue.
    const isFastOnly = (await store.git(["config", "--default=", "merge.ff"])).trim() === "only";
    return run(
      "merge",
      "--no-edit",
      "--no-squash",
      "--commit",
      ...(isFastOnly ? ["--ff"] : []),
      "-m",
      `Merge: ${message}`,
      delivered.hash,
    );
  }
  if (method === "rebase" && !isSnapshot)
    return run("rebase", "--no-autosquash", "--onto", tip, base ?? "--root", delivered.hash);

  const whole = isSnapshot ? delivered.hash : await store.commit(delivered.tree, base);
  const author = isSnapshot
    ? []
    : [`--author=${(await store.git(["log", "-1", "--format=%an <%ae>", delivered.hash])).trim()}`];
  const commit = run("commit", "--cleanup=whitespace", ...author, "-m", message);
  return `${run("cherry-pick", "--no-commit", whole)} && { git diff --cached --quiet || ${commit}; }`;
}
