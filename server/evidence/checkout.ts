import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { checkoutAround } from "@/server/git/checkout";
import { git, resolveCommit } from "@/server/git/run";

/**
 * Does some work in a clean checkout of a commit, and removes it afterwards. It is a clone that borrows the
 * repository's objects, because a worktree would be registered in the repository and share its branches and stash.
 */
export async function inFreshCheckout<Result>(
  root: string,
  commit: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const source = checkoutAround(root);
  if (!source) throw new Error(`${root} is not in a git repository`);
  const hash = await resolveCommit(root, commit);
  if (!hash) throw new Error(`There is no commit ${commit}`);

  const temporary = await fs.realpath(await fs.mkdtemp(path.join(os.tmpdir(), "holdpoint-checkout-")));
  try {
    const top = path.join(temporary, path.basename(source.mainTop));
    const noHooks = `--config=core.hooksPath=${os.devNull}`;
    await git(temporary, ["clone", "--quiet", "--shared", "--no-checkout", "--template=", noHooks, source.top, top]);
    // A shallow repository is copied rather than shared, which brings only what its branches reach.
    if (!(await resolveCommit(top, hash))) await git(top, ["fetch", "--quiet", "--update-shallow", source.top, hash]);
    // Nothing may be pushed back, and `git submodule` resolves relative addresses against the real origin.
    await git(top, ["config", "remote.origin.pushurl", os.devNull]);
    const origin = (await git(root, ["config", "--default=", "remote.origin.url"])).trim();
    if (origin) await git(top, ["config", "remote.origin.url", origin]);
    await git(top, ["checkout", "--quiet", "--detach", hash]);
    return await work(path.join(top, path.relative(source.top, root)));
  } finally {
    await remove(temporary);
  }
}

async function remove(folder: string): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    await fs.rm(folder, options);
  } catch {
    // Some tools leave read-only folders behind, as Go does with its module cache.
    await makeWritable(folder);
    await fs.rm(folder, options);
  }
}

async function makeWritable(folder: string): Promise<void> {
  await fs.chmod(folder, 0o700);
  for (const entry of await fs.readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await makeWritable(path.join(folder, entry.name));
  }
}
