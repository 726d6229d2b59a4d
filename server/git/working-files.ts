import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import { entriesIn, ifPresent } from "@/server/system/files";
import { git, splitLines, resolveCommit } from "./run";

const MAX_FILES_WITHOUT_GIT = 50_000;

/** What a project without git would have ignored: dependencies and tools' caches. */
export const GENERATED_FOLDERS = new Set(
  ".git node_modules __pycache__ .pytest_cache .venv .mypy_cache target".split(" "),
);

/** Each path's hash as git would store it, or null where it is gone. Writes no object. */
export async function hashFiles(
  folder: string,
  paths: readonly string[],
  inGit: boolean,
): Promise<Map<string, string | null>> {
  const hashes = new Map<string, string | null>();
  const plain: string[] = [];
  for (const file of paths) {
    const absolute = path.join(folder, file);
    const stats = ifPresent(() => fs.lstatSync(absolute));
    if (stats?.isFile() && inGit) plain.push(file);
    else if (stats?.isFile()) hashes.set(file, blobHash(fs.readFileSync(absolute)));
    else if (stats?.isSymbolicLink()) hashes.set(file, await linkHash(absolute, inGit));
    else
      hashes.set(
        file,
        stats && fs.existsSync(path.join(absolute, ".git")) ? await resolveCommit(absolute, "HEAD") : null,
      );
  }
  if (plain.length === 0) return hashes;
  // Git applies its line-end and filter rules here, as it would on commit. It reads C-style quoting.
  const quoted = plain.map((file) => JSON.stringify(path.join(folder, file)));
  const stored = splitLines(await git(folder, ["hash-object", "--stdin-paths"], quoted.join("\n")));
  for (const [index, file] of plain.entries()) hashes.set(file, stored[index] ?? null);
  return hashes;
}

async function linkHash(link: string, inGit: boolean): Promise<string> {
  const target = fs.readlinkSync(link, "buffer");
  // The repository chooses the hash function.
  return inGit ? (await git(path.dirname(link), ["hash-object", "--stdin"], target)).trim() : blobHash(target);
}

function blobHash(content: Buffer): string {
  return createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
}

/** The files of a worktree that git does not ignore. */
export async function listWorktree(folder: string): Promise<string[]> {
  const files = splitLines(await git(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]), "\0");
  return files.filter((file) => !isBookkeeping(file));
}

/** The files of a folder that is not in git. Links are listed, never followed. */
export function listWithoutGit(folder: string): string[] {
  const files: string[] = [];
  const prefixes = [""];
  for (const prefix of prefixes) {
    for (const entry of entriesIn(path.join(folder, prefix))) {
      const file = prefix + entry.name;
      if (!entry.isDirectory()) files.push(file);
      else if (!GENERATED_FOLDERS.has(entry.name) && !isBookkeeping(`${file}/`)) prefixes.push(`${file}/`);
    }
    if (files.length > MAX_FILES_WITHOUT_GIT) {
      throw new Error(`The folder has more than ${MAX_FILES_WITHOUT_GIT} files and no git to tell which matter`);
    }
  }
  return files;
}
