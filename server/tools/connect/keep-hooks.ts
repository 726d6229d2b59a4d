// A tool starts no hook once git has taken its settings away, so whatever of Holdpoint still runs puts them back.
import fs from "node:fs";
import path from "node:path";
import { TOOLS } from "@/lib/tools/tools";
import { git, withSettings } from "@/server/git/run";
import { Backup } from "@/server/store/backup";
import { restoreMissing } from "@/server/store/backup-restore";
import { locate, type Location } from "@/server/store/locate";
import type { ToolFile } from "@/server/tools/shared/connector";
import { CONNECTORS, thisProgram } from "./connectors";
import { connectedIn, filesForWorktrees, hideFromGit, hookFiles, rewireWorktree } from "./worktrees";

/** Or our own change of the index would start this hook again. */
const UNHOOKED = ["core.hooksPath=/dev/null", "hook.holdpoint-index.enabled=false"];

/** What git's `post-index-change` hook does. */
export async function afterIndexChange(folder: string): Promise<void> {
  const location = locate(folder);
  const stashIndex = process.env.GIT_INDEX_FILE;
  if (!stashIndex) return putHooksBack(location);

  // What comes back after this stash must be what went into it, with the tool's own latest edits.
  const backup = Backup.of(location.root);
  if (location.worktree === location.root) backup?.keepToolFiles();
  // `stash pop` fails on an untracked file that is back, unless this throwaway index knows that it is the same.
  const refresh = withSettings(UNHOOKED, ["update-index", "-q", "--ignore-missing", "--refresh"]);
  await git(folder, refresh, "", { GIT_INDEX_FILE: stashIndex });
}

/** Only files that are missing, and that git does not track at this commit. */
export async function putHooksBack({ root, worktree }: Location): Promise<void> {
  const backup = Backup.of(root);
  if (!backup) return;
  const { toolFiles } = backup.index;
  const all = TOOLS.flatMap((tool) => hookFiles(CONNECTORS[tool].files(thisProgram())));
  for (const file of all.filter(({ path: name }) => toolFiles.includes(name))) await putBack(file, backup);
  if (worktree === root) return;
  for (const connector of connectedIn(root)) await rewireWorktree(filesForWorktrees(connector, root), "add", worktree);
}

async function putBack(file: ToolFile, backup: Backup): Promise<void> {
  const { root } = backup;
  if (fs.existsSync(path.join(root, file.path)) || (await git(root, ["ls-files", "--", file.path]))) return;
  if (restoreMissing(backup, [file.path]).length === 0) return;
  // Where other commits have the file, git refuses to go back to them over an untracked one, but not an ignored one.
  const commit = await git(root, ["rev-list", "-1", "--exclude=refs/stash", "--all", "--", file.path]);
  if (commit) await hideFromGit(file, "add", root);
}
