import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Folders, Reading } from "@/lib/activity/action";
import { worktreeHolding } from "@/lib/guard/policy/places";
import type { Disk } from "@/lib/guard/policy/tally";
import { resolved } from "@/lib/shell/paths";
import { checkoutAround } from "@/server/git/checkout";
import type { Location } from "@/server/store/locate";
import { entriesIn, ifPresent, readText } from "@/server/system/files";
import { upwardFrom } from "@/server/system/paths";
import { findWorktree } from "@/server/tools/record";

const MAX_TEXT_BYTES = 1024 * 1024;

export const DISK: Disk = {
  realPath,
  exists: (file) => fs.existsSync(file),
  text(file) {
    const stats = fs.existsSync(file) ? fs.statSync(file) : null;
    return stats?.isFile() && stats.size <= MAX_TEXT_BYTES ? readText(file) : undefined;
  },
};

/** The agent's own worktree is the one that it stands in, wherever its call reaches. */
export function resolveFolders(given: string, location: Location): Folders {
  const cwd = realPath(given);
  const { worktree } = findWorktree(nearestFolder(cwd), location);
  return { worktree, cwd, home: realPath(os.homedir()), others: otherWorktrees(worktree) };
}

/** From git's own folder, since a hook has no time to start git. */
function otherWorktrees(worktree: string): string[] {
  const checkout = checkoutAround(worktree);
  if (!checkout) return [];
  const list = path.join(checkout.commonDir, "worktrees");
  const linked = entriesIn(list).flatMap(({ name }) => {
    const dotGit = ifPresent(() => readText(path.join(list, name, "gitdir")));
    return dotGit ? [path.dirname(path.resolve(list, name, dotGit.trim()))] : [];
  });
  return [checkout.mainTop, ...linked]
    .filter((top) => top !== checkout.top)
    .map((top) => resolved(top, path.relative(checkout.top, worktree)));
}

function realPath(file: string): string {
  const nearest = [...upwardFrom(file)].find((candidate) => fs.existsSync(candidate)) ?? file;
  return path.join(ifPresent(() => fs.realpathSync.native(nearest)) ?? nearest, path.relative(nearest, file));
}

export function nearestFolder(folder: string): string {
  return [...upwardFrom(folder)].find((candidate) => fs.existsSync(`${candidate}${path.sep}`)) ?? folder;
}

/** A file is the project's in whichever worktree the agent reaches it, and has the same name in each. */
export function inOneProject(reading: Reading, folders: Folders): Reading {
  const local = (file: string): string => {
    const absolute = resolved(folders.worktree, file);
    const holder = worktreeHolding(absolute, folders);
    return holder && holder !== absolute ? absolute.slice(holder.length + 1) : file;
  };
  const writes = reading.writes.map((write) => ({ ...write, path: local(write.path) }));
  return { ...reading, writes, discards: reading.discards.map(local) };
}
