import fs from "node:fs";
import path from "node:path";
import { ifPresent } from "@/server/system/files";
import { OUTPUT_FOLDER } from "@/server/system/paths";

/** From the project root. */
export function outputFile(run: string): string {
  return `${OUTPUT_FOLDER}/${path.basename(run)}.log`;
}

/** What a run printed, or null where that is gone. A link in its place is not followed. */
export function savedOutput(root: string, run: string): string | null {
  const file = path.join(root, outputFile(run));
  return ifPresent(() => (fs.lstatSync(file).isFile() ? fs.readFileSync(file, "utf8") : null));
}
