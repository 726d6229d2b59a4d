import type { LoggedCommit } from "@/lib/views/search/candidates";
import { git, splitLines } from "./run";

/** The newest commits of every branch, tag and worktree. */
export async function recentCommits(folder: string, limit: number): Promise<LoggedCommit[]> {
  const revisions = ["--exclude=refs/stash", "--exclude=refs/notes/*", "--all"];
  const log = await git(folder, ["log", "-z", `-${limit}`, "--format=%H%n%ct%n%an%n%s%n%b", ...revisions, "--"]);
  return splitLines(log, "\0").map((entry) => {
    const [hash = "", seconds, author = "", subject = "", ...body] = entry.split("\n");
    return { hash, at: new Date(Number(seconds) * 1000).toISOString(), author, subject, body: body.join("\n") };
  });
}
