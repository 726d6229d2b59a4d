import fs from "node:fs";
import path from "node:path";
import { isLitter } from "@/lib/evidence/change/paths";
import { ifPresent } from "@/server/system/files";
import { checkoutAround } from "./checkout";
import { git, splitLines } from "./run";
import { isSignOfPackages, listUnignoredPackages } from "./unignored-packages";
import { hashFiles } from "./working-files";

export const SUBMODULE_MODE = "160000";

/** How a worktree differs from its HEAD, whatever git was told to overlook. Paths are from its top. */
export interface Status {
  head: string | null;
  /** Edited, deleted, or new and not ignored. A submodule is here if it is at another commit. */
  changed: string[];
  /** The changed files that `skip-worktree` or `assume-unchanged` hides. */
  hidden: string[];
  /** Unchanged but not on disk: outside a sparse checkout. */
  absent: string[];
  /** Submodules that are not on disk. */
  unfilled: string[];
  /** Each submodule that is on disk. */
  submodules: Map<string, Status>;
}

type List = "changed" | "hidden" | "absent" | "unfilled";

/** By the first letter of a line of `git status --porcelain=v2`: how many words come before the path. */
const WORDS_BEFORE_PATH: Record<string, number> = { "1": 8, u: 10, "?": 1 };

export async function readStatus(top: string): Promise<Status> {
  const options = [
    "--branch",
    "--no-ahead-behind",
    "--untracked-files=all",
    "--no-renames",
    "--ignore-submodules=dirty",
  ];
  const [listing, index] = await Promise.all([
    git(top, ["status", "--porcelain=v2", "-z", ...options]),
    readIndex(top),
  ]);
  const lines = splitLines(listing, "\0");
  const head = /^# branch\.oid ([0-9a-f]+)$/.exec(lines[0] ?? "")?.[1] ?? null;
  const mayHoldPackages = lines.some((line) => line.startsWith("? ") && isSignOfPackages(line.slice(2)));
  const packages = mayHoldPackages ? await listUnignoredPackages(top) : [];
  const isNobodys = (file: string): boolean => isLitter(file) || packages.some((folder) => file.startsWith(folder));
  const shown = lines.flatMap((line) => {
    const skipped = WORDS_BEFORE_PATH[line.charAt(0)];
    const file = line.split(" ").slice(skipped).join(" ");
    if (!skipped || (line.startsWith("?") && isNobodys(file))) return [];
    // Only a repository inside this one is listed as a folder.
    return file.endsWith("/") && isLinkedWorktree(path.join(top, file)) ? [] : [file.replace(/\/$/, "")];
  });

  const isOnDisk = (file: string): boolean => ifPresent(() => fs.lstatSync(path.join(top, file))) !== null;
  const isSparse = index.overlooked.size > 0 && (await isSparseCheckout(top));
  const leftOut = new Set(isSparse ? index.skipped.filter((file) => !isOnDisk(file)) : []);
  const doubtful = [...index.overlooked.keys()].filter((file) => !leftOut.has(file));
  const hashes = await hashFiles(top, doubtful, true);
  const hidden = doubtful.filter((file) => hashes.get(file) !== index.overlooked.get(file));

  const submodules = new Map<string, Status>();
  const unfilled: string[] = [];
  for (const [file, commit] of index.submodules) {
    if (!isOnDisk(`${file}/.git`)) unfilled.push(file);
    else if (!isLinkedWorktree(path.join(top, file))) {
      const inner = await readStatus(path.join(top, file));
      submodules.set(file, inner);
      if (inner.head !== commit) shown.push(file);
    }
  }
  return { head, changed: [...new Set([...shown, ...hidden])], hidden, absent: [...leftOut], unfilled, submodules };
}

/** One list of a status, with that of every submodule at any depth. */
export function throughSubmodules(status: Status, list: List): string[] {
  return [...status[list], ...inSubmodules(status, list)];
}

export function inSubmodules({ submodules }: Status, list: List): string[] {
  return [...submodules].flatMap(([folder, inner]) =>
    throughSubmodules(inner, list).map((file) => `${folder}/${file}`),
  );
}

/** The entries of the index that `git status` does not look into, with their hashes. */
export async function readIndex(
  top: string,
): Promise<{ overlooked: Map<string, string>; skipped: string[]; submodules: Map<string, string> }> {
  const listing = `\0${await git(top, ["ls-files", "-z", "-v", "--stage"])}`;
  const index = {
    overlooked: new Map<string, string>(),
    skipped: [] as string[],
    submodules: new Map<string, string>(),
  };
  // An ordinary file is tagged H. S is skip-worktree, and a small letter is assume-unchanged.
  for (const match of listing.matchAll(/\0(?!H 1[02])(\w) (\d+) (\w+) 0\t([^\0]+)/g)) {
    const [, tag = "", mode, hash = "", file = ""] = match;
    if (mode === SUBMODULE_MODE) index.submodules.set(file, hash);
    else index.overlooked.set(file, hash);
    if (tag.toUpperCase() === "S") index.skipped.push(file);
  }
  return index;
}

async function isSparseCheckout(top: string): Promise<boolean> {
  return (await git(top, ["config", "--type=bool", "--default=false", "core.sparseCheckout"])).trim() === "true";
}

function isLinkedWorktree(folder: string): boolean {
  const checkout = checkoutAround(folder);
  return checkout !== null && checkout.gitDir !== checkout.commonDir;
}
