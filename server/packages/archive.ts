import { createHash } from "node:crypto";
import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import { zipSync } from "fflate";
import yauzl from "yauzl";
import { Refusal } from "@/lib/base/refusal";
import { errorMessage } from "@/lib/base/words";
import { MAX_PACKAGE_BYTES, MAX_PACKAGE_FILES } from "@/lib/history/packages/layout";
import { ifPresent } from "@/server/system/files";

const LIMITS = `${MAX_PACKAGE_BYTES / 1e6} MB and ${MAX_PACKAGE_FILES} files`;

export function hashEntries(files: Iterable<[string, Buffer]>): Map<string, string> {
  return new Map([...files].map(([name, content]) => [name, sha256(content)]));
}

export function sha256(content: Buffer | string): string {
  return createHash("sha256").update(content).digest("hex");
}

export function zipped(folder: string, files: ReadonlyMap<string, Buffer>): Buffer {
  const bytes = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  if (bytes > MAX_PACKAGE_BYTES || files.size > MAX_PACKAGE_FILES)
    throw new Refusal("limit", `A package holds at most ${LIMITS}. Export one task, or a shorter span.`);
  return Buffer.from(zipSync(Object.fromEntries([...files].map(([name, content]) => [`${folder}/${name}`, content]))));
}

/** Reads an archive from a stranger into memory. Nothing is unpacked to disk. */
export async function unzipped(file: string): Promise<Map<string, Buffer>> {
  const stats = ifPresent(() => fs.statSync(file));
  if (!stats?.isFile())
    throw new Refusal("not_found", `There is no file at ${file}. Name the ZIP that \`export\` wrote.`);
  const oversized = new Refusal("limit", `${file} is over the limit of ${LIMITS}, packed or unpacked.`);
  if (stats.size > MAX_PACKAGE_BYTES) throw oversized;
  try {
    // yauzl refuses paths that leave the archive, and stops at an entry that outgrows its stated size.
    const zip = await yauzl.fromBufferPromise(fs.readFileSync(file), { strictFileNames: true });
    if (zip.entryCount > MAX_PACKAGE_FILES) throw oversized;
    const entries: yauzl.Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_PACKAGE_BYTES) throw oversized;

    const files = new Map<string, Buffer>();
    for (const entry of entries.filter(({ fileName }) => !fileName.endsWith("/"))) {
      if (isLink(entry)) throw new Error(`a link, which could lead out of it: ${entry.fileName}`);
      if (files.has(entry.fileName)) throw new Error(`two files of one name: ${entry.fileName}`);
      files.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
    }
    return files;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const escaping = /^(?:absolute path|invalid relative path|invalid characters in fileName): (.*)/s.exec(
      errorMessage(error),
    );
    const fault = escaping
      ? `has a path that leaves the archive: ${escaping[1]}`
      : `is damaged, or is no package (${errorMessage(error)})`;
    throw new Refusal("unreadable", `${file} ${fault}. Do not unpack it; ask for a new export.`);
  }
}

function isLink({ externalFileAttributes }: yauzl.Entry): boolean {
  return ((externalFileAttributes >>> 16) & fs.constants.S_IFMT) === fs.constants.S_IFLNK;
}
