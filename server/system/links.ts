import fs from "node:fs";
import path from "node:path";
import { ifPresent } from "./files";
import { relativePath, upwardFrom } from "./paths";

/** Whether links take a path out of `root`. One that does not exist yet goes where its nearest folder does. */
export function leadsOut(root: string, file: string): boolean {
  for (const place of upwardFrom(path.resolve(root, file))) {
    if (place === root) break;
    const real = ifPresent(() => fs.realpathSync.native(place));
    if (real) return /^\.\.(\/|$)/.test(relativePath(fs.realpathSync.native(root), real));
  }
  return false;
}
