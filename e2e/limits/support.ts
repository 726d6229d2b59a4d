import fs from "node:fs";
import type { Sandbox } from "../support/sandbox";

/** Far less than any of the oversized inputs would take if it were parsed. */
export const CAPPED = { env: { NODE_OPTIONS: "--max-old-space-size=96" } };

/** A file that starts with `text` and is sparse from there on, so that it costs no disk. */
export function writeHuge(project: Sandbox, file: string, text: string, megabytes = 300) {
  project.write(file, text);
  fs.truncateSync(project.path(file), megabytes * 1e6);
}

export const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
