import { createHash } from "node:crypto";
import fs from "node:fs";
import { largerThan, MAX_ENVELOPE_BYTES } from "@/lib/base/limits";
import { errorMessage } from "@/lib/base/words";
import type { Envelope } from "@/lib/fcop/envelope";
import type { FolderPosition } from "@/lib/fcop/folders";
import type { EnvelopeName } from "@/lib/fcop/names";
import { parseEnvelope } from "@/lib/fcop/parse-envelope";
import { isVersion4 } from "@/lib/fcop/version4";
import { splitFrontMatter, type SplitFile } from "@/server/fcop/front-matter";

const AS_TEXT = { encoding: "utf8" } as const;

/** A file that is named and placed like an envelope. */
export interface FoundFile {
  /** From the project root. */
  path: string;
  name: EnvelopeName;
  place: FolderPosition;
  stats: fs.Stats;
}

/** Never fails: a file that cannot be read is an envelope with a fault. */
export function readEnvelope(root: string, { path, name, place, stats }: FoundFile): Envelope {
  const { fields, body, fault, sha256 } = split(`${root}/${path}`, stats);
  return parseEnvelope({ path, name, place, modifiedAt: stats.mtime.toISOString(), fields, body, fault, sha256 });
}

function split(file: string, stats: fs.Stats): SplitFile & { sha256?: string } {
  const unread = (fault: string): SplitFile => ({ fields: {}, body: "", fault });
  if (!stats.isFile()) return unread("It is a link or a special file, and only plain files are read");
  if (stats.size > MAX_ENVELOPE_BYTES) return unread(`The file is ${largerThan(MAX_ENVELOPE_BYTES)}`);
  try {
    const text = fs.readFileSync(file, AS_TEXT);
    const parts = splitFrontMatter(text);
    return isVersion4(parts.fields) ? { ...parts, sha256: createHash("sha256").update(text).digest("hex") } : parts;
  } catch (error) {
    return unread(errorMessage(error));
  }
}
