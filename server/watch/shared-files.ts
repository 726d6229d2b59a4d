import fs from "node:fs";
import path from "node:path";
import { hashValue } from "@/lib/base/digest";
import { HANDOFF_FOLDER } from "@/lib/sharing/handoffs/handoff";
import { entriesIn, ifPresent } from "@/server/system/files";

export const SHARED_FOLDERS = [HANDOFF_FOLDER, "_inbox"];

/** Changes when a handoff or a quarantined file does. */
export function sharedFilesRevision(root: string): string {
  try {
    const stamps = SHARED_FOLDERS.map((folder) => stampsUnder(path.join(root, folder)));
    return stamps.flat().length > 0 ? hashValue(stamps).slice(0, 12) : "";
  } catch {
    // The page then asks, and the command that reads the folder says what is wrong with it.
    return "unreadable";
  }
}

function stampsUnder(folder: string): unknown[] {
  return entriesIn(folder).map((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return [entry.name, stampsUnder(file)];
    const stat = ifPresent(() => fs.lstatSync(file));
    return [entry.name, stat?.size, stat?.ctimeMs];
  });
}
