import fs from "node:fs";
import path from "node:path";
import { entriesIn } from "@/server/system/files";
import { git, splitLines } from "./run";

/** Whether a file that git does not track shows that packages are installed there. */
export function isSignOfPackages(file: string): boolean {
  return /(^|\/)(node_modules\/|pyvenv\.cfg$)/.test(file);
}

const SOURCE_FILE = /\.([cm]?[jt]sx?|py|rb|go|rs)$/;

/** A `pyvenv.cfg` alone is not enough, or any new folder of source could be hidden with one. */
export function isVirtualEnv(folder: string): boolean {
  if (!fs.existsSync(path.join(folder, "pyvenv.cfg"))) return false;
  const names = entriesIn(folder).map(({ name }) => name);
  return names.some((name) => /^lib$/i.test(name)) && !names.some((name) => SOURCE_FILE.test(name));
}

/**
 * Folders of installed packages that git neither tracks nor ignores, as `python3 -m venv` leaves one.
 * They are nobody's work, and count as ignored.
 */
export async function listUnignoredPackages(top: string): Promise<string[]> {
  const listing = await git(top, ["ls-files", "-z", "--others", "--exclude-standard", "--directory"]);
  return splitLines(listing, "\0").filter(
    (entry) => entry.endsWith("/") && (path.basename(entry) === "node_modules" || isVirtualEnv(path.join(top, entry))),
  );
}
