import { Refusal } from "@/lib/base/refusal";
import { git, splitLines } from "@/server/git/run";
import { findProgram } from "@/server/system/find-program";
import { runProcess } from "@/server/system/run-process";

const GH_LIMIT_MS = 120_000;

export interface PullRequest {
  commit: string;
  branch: string;
  into: string;
  title: string;
  body: string;
}

/** Before anything is pushed. */
export async function checkGh(root: string): Promise<void> {
  if (!findProgram("gh", root))
    throw new Refusal("not_found", "--pr needs GitHub's `gh` on the PATH. Install it, and run `gh auth login`.");
  if (!(await gh(root, ["auth", "status"])).isDone)
    throw new Refusal("failed", "`gh` is not signed in. Run `gh auth login`.");
}

/** Pushes a commit as a branch, never by force, and gives the pull request's address. */
export async function openPullRequest(
  root: string,
  { commit, branch, into, title, body }: PullRequest,
): Promise<string> {
  const remote = await findRemote(root, [
    `branch.${branch}.pushRemote`,
    "remote.pushDefault",
    `branch.${branch}.remote`,
    `branch.${into}.remote`,
  ]);
  await git(root, ["push", "--quiet", "--end-of-options", remote, `${commit}:refs/heads/${branch}`]);
  const { isDone, output } = await gh(root, [
    "pr",
    "create",
    "--base",
    into,
    "--head",
    branch,
    "--title",
    title,
    "--body",
    body,
  ]);
  const address = /https?:\/\/\S+(?=\s*$)/.exec(output)?.[0];
  if (isDone || (address && output.includes("already exists"))) return address ?? output.trim();
  throw new Error(`${branch} was pushed, but gh opened no pull request: ${output.trim()}`);
}

async function findRemote(root: string, keys: string[]): Promise<string> {
  const remotes = splitLines(await git(root, ["remote"]));
  const named = await Promise.all(keys.map(async (key) => (await git(root, ["config", "--default=", key])).trim()));
  const remote = [...named, "origin", ...remotes].find((name) => remotes.includes(name));
  if (!remote) throw new Error("The repository has no remote to push to");
  return remote;
}

async function gh(cwd: string, args: string[]): Promise<{ isDone: boolean; output: string }> {
  const env = { ...process.env, GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1" };
  const { end, output } = await runProcess("gh", args, { cwd, env, timeoutMs: GH_LIMIT_MS });
  return { isDone: end.kind === "exited" && end.code === 0, output };
}
