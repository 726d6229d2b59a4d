import fs from "node:fs";
import path from "node:path";
import { errorMessage } from "@/lib/base/words";
import { recordsRoot } from "@/server/store/backup-place";
import { makeOwnFolder } from "@/server/system/files";
import { ACTIVITY_FOLDER } from "@/server/system/paths";

/** What `doctor` sends to a hook in place of an event. */
export const PROBE = "holdpoint-probe";

/** Goes as far as an event does, but leaves none. */
export function answerProbe(root: string | undefined): string {
  if (!root) return "It finds no workspace.";
  try {
    const day = `${ACTIVITY_FOLDER}/${new Date().toISOString().slice(0, 10)}`;
    const folder = fs.existsSync(path.join(recordsRoot(root), day)) ? day : ACTIVITY_FOLDER;
    makeOwnFolder(recordsRoot(root), folder);
    fs.accessSync(path.join(recordsRoot(root), folder), fs.constants.W_OK);
    return `${PROBE} ${root}`;
  } catch (error) {
    return errorMessage(error);
  }
}
