import fs from "node:fs";
import path from "node:path";
import { entriesIn } from "./files";

/** Removes a file or folder, even with read-only folders in it, as Go leaves in its module cache. */
export function remove(file: string): void {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    fs.rmSync(file, options);
  } catch {
    makeWritable(file);
    fs.rmSync(file, options);
  }
}

function makeWritable(folder: string): void {
  fs.chmodSync(folder, 0o700);
  for (const entry of entriesIn(folder)) if (entry.isDirectory()) makeWritable(path.join(folder, entry.name));
}
