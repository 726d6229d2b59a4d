import fs from "node:fs";
import path from "node:path";
import { git, splitLines } from "./run";
import { readIndex } from "./status";
import { listUnignoredPackages } from "./unignored-packages";

/** What a worktree and its submodules hold and git ignores, or should. A folder stands for all that is in it. */
export async function listIgnored(top: string): Promise<string[]> {
  const [listing, packages, { submodules }] = await Promise.all([
    git(top, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]),
    listUnignoredPackages(top),
    fs.existsSync(path.join(top, ".gitmodules")) ? readIndex(top) : { submodules: new Map<string, string>() },
  ]);
  const entries: string[] = [];
  let folder = "\0";
  for (const entry of [...splitLines(listing, "\0"), ...packages].sort()) {
    if (entry.startsWith(folder)) continue;
    if (entry.endsWith("/")) folder = entry;
    entries.push(entry.replace(/\/$/, ""));
  }
  for (const submodule of submodules.keys()) {
    if (!fs.existsSync(path.join(top, submodule, ".git"))) continue;
    for (const entry of await listIgnored(path.join(top, submodule))) entries.push(`${submodule}/${entry}`);
  }
  return entries;
}
