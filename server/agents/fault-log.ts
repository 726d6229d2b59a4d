import path from "node:path";
import { messageOf } from "@/lib/text/words";
import { makeStateFolder } from "@/server/store/files";
import { appendLines } from "@/server/store/json-lines";
import { FAULT_LOG } from "@/server/store/paths";

export function logFault(root: string, tool: string, message: string): void {
  try {
    makeStateFolder(root);
    appendLines(path.join(root, FAULT_LOG), [{ v: 1, at: new Date().toISOString(), tool, message }]);
  } catch (error) {
    if (tool === "generic") console.error(`holdpoint hook: ${messageOf(error)}`);
  }
}
