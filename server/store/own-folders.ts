import fs from "node:fs";
import path from "node:path";
import { entriesIn, ifPresent, refuseLinks } from "@/server/system/files";
import { STATE_FOLDER } from "@/server/system/paths";

/** Each holds a few folders and files of fixed names, which writes go into. */
const FIXED = [STATE_FOLDER, `${STATE_FOLDER}/cache`, `${STATE_FOLDER}/cache/v1`, "fcop", "fcop/_lifecycle"];
const OF_OTHERS = 0o077;

/** Before a write: refuses a link in place of the workspace's folders, and closes them to other users. */
export function secureOwnFolders(root: string): void {
  for (const folder of FIXED) {
    refuseLinks(root, folder);
    const links = entriesIn(path.join(root, folder)).filter((entry) => entry.isSymbolicLink());
    // A linked document is the user's business, and is never written.
    for (const { name } of links) if (!name.endsWith(".md")) refuseLinks(root, `${folder}/${name}`);
  }
  for (const folder of [STATE_FOLDER, "fcop"]) {
    const mode = ifPresent(() => fs.statSync(path.join(root, folder)).mode) ?? 0;
    if (mode & OF_OTHERS && process.platform !== "win32") makePrivate(path.join(root, folder));
  }
}

/** A folder comes after its files, so the next write finishes what a kill left. Another user's file stays as it is. */
function makePrivate(file: string): void {
  const stats = ifPresent(() => fs.lstatSync(file));
  if (!stats || stats.isSymbolicLink() || stats.uid !== process.getuid?.()) return;
  if (stats.isDirectory()) for (const { name } of entriesIn(file)) makePrivate(path.join(file, name));
  if (stats.mode & OF_OTHERS) fs.chmodSync(file, stats.mode & ~OF_OTHERS);
}
