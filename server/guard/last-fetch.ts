import fs from "node:fs";
import path from "node:path";
import type { ApprovalRequest } from "@/lib/guard/approvals/approval";
import { shown } from "@/lib/guard/approvals/describe";
import { pushesIn } from "@/lib/guard/approvals/pushes";
import { git, splitLines } from "@/server/git/run";
import { ifPresent, readText } from "@/server/system/files";

/** When each remote that a line pushes to was last fetched. It asks no remote. */
export async function fetchesFor(line: string, cwd: string): Promise<ApprovalRequest["fetches"]> {
  const fetches = new Map<string, string | null>();
  for (const push of pushesIn(line)) {
    const folder = path.resolve(cwd, ...push.through);
    const common = await ask(folder, "rev-parse", "--path-format=absolute", "--git-common-dir");
    if (!common) continue;
    const remote = push.remote ?? (await defaultRemote(folder));
    const times = [...(await fetchHeadTimes(folder, common, remote)), ...(await reflogTimes(folder, remote))];
    fetches.set(shown(remote), times.length > 0 ? new Date(Math.max(...times)).toISOString() : null);
  }
  return [...fetches].map(([remote, at]) => ({ remote, at }));
}

/** Git's answer, or nothing where it has none. */
async function ask(folder: string, ...args: string[]): Promise<string> {
  return (await git(folder, args).catch(() => "")).trim();
}

async function defaultRemote(folder: string): Promise<string> {
  const branch = await ask(folder, "branch", "--show-current");
  for (const key of [`branch.${branch}.pushRemote`, "remote.pushDefault", `branch.${branch}.remote`]) {
    const remote = await ask(folder, "config", "--get", key);
    if (remote) return remote;
  }
  return "origin";
}

/** Each worktree's FETCH_HEAD names the address of its latest fetch, even one that brought nothing. */
async function fetchHeadTimes(folder: string, common: string, remote: string): Promise<number[]> {
  const url = await ask(folder, "ls-remote", "--get-url", "--end-of-options", remote);
  const address = url.replace(/^(\w+:\/\/)?[^@/]+@/, "$1").replace(/(\.git)?\/*$/, "");
  const linked = ifPresent(() => fs.readdirSync(path.join(common, "worktrees"))) ?? [];
  const names = (line: string): boolean => line.endsWith(` of ${address}`) || line.endsWith(`\t${address}`);
  return [".", ...linked.map((name) => `worktrees/${name}`)]
    .map((home) => path.join(common, home, "FETCH_HEAD"))
    .filter((file) => splitLines(ifPresent(() => readText(file)) ?? "").some(names))
    .map((file) => fs.statSync(file).mtimeMs);
}

/** The reflog outlasts a fetch of another remote, and also knows of the clone. */
async function reflogTimes(folder: string, remote: string): Promise<number[]> {
  const log = await ask(folder, "log", "-g", "--date=unix", "--format=%gd %gs", `--remotes=${remote}/*`);
  const fetched = log.matchAll(/^(?!HEAD@)\S+@\{(\d+)\} (?:fetch|pull|clone)\b/gm);
  return [...fetched].map(([, seconds]) => Number(seconds) * 1000);
}
