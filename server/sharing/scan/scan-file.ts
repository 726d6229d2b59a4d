import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import type { Settings } from "@/lib/settings/settings";
import type { ScanMatch } from "@/lib/sharing/scan/finding";
import { ifPresent, readText } from "@/server/system/files";
import { scanText } from "./scan";

export interface ScannedFile {
  file: string;
  findings: ScanMatch[];
}

const MAX_MEGABYTES = 20;

/** A file that cannot be scanned is refused, never called clean. */
export async function scanFile(file: string, cwd: string, settings: Settings): Promise<ScannedFile> {
  const place = path.resolve(cwd, file);
  const stat = ifPresent(() => fs.statSync(place));
  if (!stat) throw new Refusal("not_found", `There is no file ${file}.`);
  if (!stat.isFile()) throw new Refusal("usage", `${file} is not a file. For a folder, name the files in it.`);
  if (stat.size > MAX_MEGABYTES * 2 ** 20)
    throw new Refusal("limit", `${file} is over ${MAX_MEGABYTES} MB, and was not scanned. Scan it in parts.`);
  return { file, findings: await scanText(readText(place), settings, path.basename(place)) };
}
