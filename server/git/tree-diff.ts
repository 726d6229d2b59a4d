import { cutHunks } from "@/lib/evidence/change/cut-hunks";
import { type Diff, DIFF_LIMITS, type FileDiff, type FileSide, type Place } from "@/lib/evidence/change/diff";
import { splitLines } from "./run";
import { SUBMODULE_MODE } from "./status";
import type { TreeStore } from "./tree-store";

/** Windows limits a command line to 32,767 characters. */
const FILES_PER_CALL = 100;
/** As far as git itself looks for a zero byte. */
const SNIFFED_BYTES = 8000;
/** `--text`, since an attribute that calls source binary must not hide it. */
const PATCH = ["--patch", "--text", "--full-index", "--no-ext-diff", "--no-textconv", "--no-color", "-U3"];
const SIGN_BLANKS = ["-c", "diff.suppressBlankEmpty=false"];

/**
 * The files that `wanted` picks, as they differ between two trees, with paths from the project's folder. The `marked`
 * lines are shown too, changed or not.
 */
export async function readDiff(
  store: TreeStore,
  [from, to]: [string, string],
  wanted: (path: string) => boolean,
  marked: readonly Place[] = [],
): Promise<Diff> {
  const diffTree = (options: string[], paths: string[] = []): Promise<string> =>
    store.git([
      ...SIGN_BLANKS,
      "diff-tree",
      "-r",
      "-M",
      "--ignore-submodules=none",
      ...options,
      ...(store.prefix ? [`--relative=${store.prefix}/`] : []),
      "--end-of-options",
      from,
      to,
      "--",
      ...paths.map((path) => `:(literal)${store.prefix ? `${store.prefix}/` : ""}${path}`),
    ]);
  const all = parseRaw(await diffTree(["-z", "--no-abbrev"])).filter((file) =>
    sidesOf(file).some(({ path }) => wanted(path)),
  );
  const files = all.slice(0, DIFF_LIMITS.files);
  const omitted = all.length - files.length;
  const others = marked.map(({ file }) => file).filter((file) => !all.some(({ path }) => path === file));
  files.push(...(await unchangedFiles(others, to, store)));
  await markUnshown(files, store);

  const texts = files.filter(({ unshown, before, after }) => !unshown && before?.hash !== after?.hash);
  let lines = 0;
  for (let at = 0; at < texts.length; at += FILES_PER_CALL) {
    const some = texts.slice(at, at + FILES_PER_CALL);
    const paths = some.flatMap(sidesOf).map(({ path }) => path);
    const hunks = hunksByBlobs(lines < DIFF_LIMITS.lines ? await diffTree(PATCH, paths) : "");
    for (const file of some) {
      if (lines >= DIFF_LIMITS.lines) file.unshown = "past_limit";
      else lines += setHunks(file, hunks.get(blobsOf(file)) ?? (await diffBlobs(file, store)));
    }
  }
  for (const file of files) {
    const lines = marked.filter((place) => place.file === file.path).map(({ line }) => line || 1);
    if (lines.length > 0 && !file.unshown) file.hunks = cutHunks(await signedLines(file, store), lines);
  }
  return { files, omitted };
}

async function unchangedFiles(paths: string[], tree: string, store: TreeStore): Promise<FileDiff[]> {
  if (paths.length === 0) return [];
  const folder = `${tree}:${store.prefix}`;
  const listing = splitLines(await store.git(["ls-tree", "-r", "-z", "--full-tree", folder]), "\0");
  return listing.flatMap((entry) => {
    const [, mode = "", hash = "", path = ""] = /^(\d+) blob (\w+)\t(.*)$/s.exec(entry) ?? [];
    const side = { path, mode, hash, bytes: null };
    return paths.includes(path) ? [blank(path, side, side)] : [];
  });
}

/** Every line of both sides, each after its sign. */
async function signedLines(file: FileDiff, store: TreeStore): Promise<string[]> {
  const { before, after } = file;
  if (!after || before?.hash !== after.hash)
    return (await diffBlobs(file, store, DIFF_LIMITS.fileBytes)).split("\n").slice(1, -1);
  const text = (await store.blobs([after.hash])).get(after.hash)?.toString() ?? "";
  return text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => ` ${line}`);
}

function blank(path: string, before: FileSide | null, after: FileSide | null): FileDiff {
  return { path, before, after, unshown: null, hunks: "", added: 0, removed: 0 };
}

function sidesOf({ before, after }: FileDiff): FileSide[] {
  return [before, after].filter((side) => side !== null);
}

function parseRaw(output: string): FileDiff[] {
  const words = splitLines(output, "\0").values();
  const side = (path: string, mode = "", hash = ""): FileSide | null =>
    Number(mode) === 0 ? null : { path, mode, hash, bytes: null };
  return Array.from(words, (line): FileDiff => {
    const [oldMode, newMode, oldHash, newHash, status = ""] = line.slice(1).split(" ");
    const oldPath = words.next().value ?? "";
    const path = status.startsWith("R") ? (words.next().value ?? "") : oldPath;
    return blank(path, side(oldPath, oldMode, oldHash), side(path, newMode, newHash));
  });
}

/** Sets each side's size, and says which files have no lines to show. */
async function markUnshown(files: FileDiff[], store: TreeStore): Promise<void> {
  const sizes = await store.sizes(files.flatMap(sidesOf).map(({ hash }) => hash));
  let total = 0;
  for (const file of files) {
    const sides = sidesOf(file);
    for (const side of sides) side.bytes = sizes.get(side.hash) ?? null;
    const largest = Math.max(...sides.map(({ bytes }) => bytes ?? Infinity));
    if (sides.some(({ mode }) => mode === SUBMODULE_MODE)) file.unshown = "submodule";
    else if (largest === Infinity) file.unshown = "missing";
    else if (largest > DIFF_LIMITS.fileBytes) file.unshown = "too_large";
    else if (file.before?.hash === file.after?.hash) continue;
    else if ((total += largest) > DIFF_LIMITS.bytes) file.unshown = "past_limit";
  }
  const read = files.filter(({ unshown, before, after }) => !unshown && before?.hash !== after?.hash);
  const blobs = await store.blobs(read.flatMap(sidesOf).map(({ hash }) => hash));
  for (const file of read)
    if (sidesOf(file).some(({ hash }) => blobs.get(hash)?.subarray(0, SNIFFED_BYTES).includes(0)))
      file.unshown = "binary";
}

function blobsOf({ before, after }: FileDiff): string {
  return `${before?.hash ?? ""}..${after?.hash ?? ""}`;
}

/** Hunks depend on the two blobs alone, which spares reading git's quoted names. */
function hunksByBlobs(patch: string): Map<string, string> {
  const parts = patch.split(/(?<=^|\n)diff --git /);
  const blobs = (part: string): string => /\nindex (\w+\.\.\w+)/.exec(part)?.[1]?.replace(/\b0+\b/, "") ?? "";
  return new Map(parts.map((part) => [blobs(part), hunksIn(part)]));
}

function hunksIn(patch: string): string {
  const start = patch.indexOf("\n@@ ");
  return start < 0 ? "" : patch.slice(start + 1);
}

/** One file by itself. A patch of trees tells a file that became a link as two. */
async function diffBlobs({ before, after }: FileDiff, store: TreeStore, context = 3): Promise<string> {
  const empty = (await store.git(["hash-object", "-w", "--stdin"])).trim();
  return hunksIn(
    await store.git([...SIGN_BLANKS, "diff", ...PATCH, `-U${context}`, before?.hash ?? empty, after?.hash ?? empty]),
  );
}

/** Gives how many lines they change. */
function setHunks(file: FileDiff, hunks: string): number {
  const count = (sign: string): number => hunks.split(`\n${sign}`).length - 1;
  Object.assign(file, { hunks, added: count("+"), removed: count("-") });
  return file.added + file.removed;
}
