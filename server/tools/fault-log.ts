import path from "node:path";
import { errorMessage } from "@/lib/base/words";
import { recordsRoot } from "@/server/store/backup-place";
import { maskedAtOnce } from "@/server/store/secrets";
import { makeStateFolder } from "@/server/system/files";
import { appendLines } from "@/server/system/json-lines";
import { FAULT_LOG } from "@/server/system/paths";

export function logFault(root: string, tool: string, message: string): void {
  try {
    const folder = recordsRoot(root);
    makeStateFolder(folder);
    appendLines(path.join(folder, FAULT_LOG), [
      { v: 1, at: new Date().toISOString(), tool, message: maskedAtOnce(message, root) },
    ]);
  } catch (error) {
    if (tool === "generic") console.error(`holdpoint hook: ${errorMessage(error)}`);
  }
}
