import fs from "node:fs";
import path from "node:path";
import { git, splitLines } from "./run";

/** Whether a file that git does not track shows that packages are installed there. */
export function isSignOfPackages(file: string): boolean {
  return /(^|\/)(node_modules\/|pyvenv\.cfg$)/.test(file);
}

/**
 * Folders of installed packages that git neither tracks nor ignores, as `python3 -m venv` leaves one.
 * They are nobody's work, and count as ignored.
 */
export async function listUnignoredPackages(top: string): Promise<string[]> {
  const listing = await git(top, ["ls-files", "-z", "--others", "--exclude-standard", "--directory"]);
  return splitLines(listing, "\0").filter(
    (entry) =>
      entry.endsWith("/") &&
      (path.basename(entry) === "node_modules" || fs.existsSync(path.join(top, entry, "pyvenv.cfg"))),
  );
}
