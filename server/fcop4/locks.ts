import fs from "node:fs";
import path from "node:path";
import { familyLockName } from "@/lib/fcop4/digests";
import type { Lock } from "@/server/system/lock";

const OWNER_ONLY = 0o700;

/** Where Python's `tempfile.gettempdir()` points. Node's `os.tmpdir()` has another order, and tries nothing. */
export function pythonTempFolder({ TMPDIR, TEMP, TMP }: Record<string, string | undefined> = process.env): string {
  return path.resolve([TMPDIR, TEMP, TMP, "/tmp", "/var/tmp", "/usr/tmp"].find(isWritableFolder) ?? ".");
}

function isWritableFolder(folder: string | undefined): boolean {
  if (!folder) return false;
  try {
    fs.accessSync(`${folder}/`, fs.constants.W_OK | fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Guards the moves and reports of a root task and its branches. */
export function familyLock(workspaceId: string, rootId: string): Lock {
  const folder = path.join(pythonTempFolder(), "fcop-v4-family-locks");
  fs.mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
  return { file: path.join(folder, familyLockName(workspaceId, rootId)), guards: rootId };
}
