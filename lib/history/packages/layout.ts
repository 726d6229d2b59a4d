import * as z from "zod";

export const PACKAGE_VERSION = 1;
/** Of the archive, and of all that it unpacks to. */
export const MAX_PACKAGE_BYTES = 256_000_000;
export const MAX_PACKAGE_FILES = 50_000;

export const MANIFEST = "SHA256SUMS";
export const ABOUT = "about.json";
export const LEDGER = "ledger.jsonl";

export const aboutSchema = z.object({
  version: z.number(),
  /** The files in which a secret was masked, and which therefore differ from the workspace's. */
  masked: z.array(z.string()).catch([]),
});

/** In the form that `sha256sum -c` reads. */
export function manifestText(hashes: ReadonlyMap<string, string>): string {
  return [...hashes].map(([file, hash]) => `${hash}  ${file}\n`).join("");
}

/** Null if a line is not a hash and a name. */
export function parseManifest(text: string): Map<string, string> | null {
  const hashes = new Map<string, string>();
  for (const line of text.split(/\r?\n/).filter((each) => each.trim())) {
    const [, hash, file] = /^([0-9a-f]{64}) [ *](.+)$/i.exec(line) ?? [];
    if (!hash || !file || hashes.has(file)) return null;
    hashes.set(file, hash.toLowerCase());
  }
  return hashes;
}

/** A name that needs no escape in a manifest, and that every system can unpack. */
export function portableName(path: string): string {
  return path.replace(/[\p{Cc}\\:*?"<>|]/gu, "_");
}
