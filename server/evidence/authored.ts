// An ignored file that the author made is part of the work, not of the environment.
import fs from "node:fs";
import path from "node:path";
import { isCache, isEnvFile, isUsualOutput, looksHandWritten } from "@/lib/evidence/change/ignored";
import { isBookkeeping, isLitter, isSetUpFile } from "@/lib/evidence/change/paths";
import { isTestFile } from "@/lib/evidence/change/roles";
import { holdsPackages } from "@/server/evidence/scratch/loans";
import { lendingCheckouts } from "@/server/evidence/scratch/scratch";
import { isNamedByBuild } from "@/server/evidence/scratch/stale-output";
import { listIgnored } from "@/server/git/ignored";
import { git, GitError, splitLines } from "@/server/git/run";
import { entriesIn, ifPresent, readText } from "@/server/system/files";
import { isWithin, relativePath } from "@/server/system/paths";

const MAX_LOOKED_AT = 5000;
const MAX_BYTES = 1024 * 1024;
const START_CHARACTERS = 600;

export interface Authorship {
  /** When the author began. */
  since: string;
  /** What it was seen editing, from the project's folder. */
  seen: readonly string[];
}

/**
 * The ignored files that the author was seen editing, and those that are new since it began and look like no tool's
 * output. From the top of the repository.
 */
export async function findAuthoredIgnored(worktree: string, { since, seen }: Authorship): Promise<string[]> {
  const [{ top }, main] = lendingCheckouts(worktree);
  const prefix = relativePath(top, worktree);
  const entries = await listIgnored(top);
  const canCount = (file: string): boolean => {
    const inProject = path.posix.relative(prefix, file);
    return !(isEnvFile(file) || isLitter(file) || isSetUpFile(inProject) || isBookkeeping(`${inProject}/`));
  };
  const edited = seen
    .map((file) => path.posix.join(prefix, file))
    .filter((file) => entries.some((entry) => isWithin(entry, file)) && fs.existsSync(path.join(top, file)));

  const isNewSource = (file: string): boolean => {
    const stats = ifPresent(() => fs.lstatSync(path.join(top, file)));
    if (!stats?.isFile() || stats.size > MAX_BYTES || stats.mtimeMs < Date.parse(since)) return false;
    const text = readText(path.join(top, file));
    const isCopied = main && ifPresent(() => readText(path.join(main.top, file))) === text;
    return !isCopied && looksHandWritten(file, text.slice(0, START_CHARACTERS));
  };
  const fresh = entries
    .filter(canCount)
    .map((entry) => ({ entry, files: filesIn(top, entry).filter(isNewSource) }))
    .flatMap(({ entry, files }) => (files.length > 0 && isNamedByBuild(top, entry) ? [] : files));
  return [...new Set([...edited, ...(await withoutCompiled(top, fresh))])].filter(canCount);
}

/** Those whose name stands in a file of the work, which may therefore need them. */
export async function mentionedInWork(top: string, files: readonly string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const options = ["--untracked", "-I", "-F", "-w", "-h", "-o", "--no-line-number", "--no-column", "--no-color", "-f-"];
  const paths = [":!*.gitignore", ":!*.md"];
  const found = await git(top, ["grep", ...options, "--", ...paths], files.map(stemOf).join("\n")).catch((error) => {
    if (error instanceof GitError && error.status === 1) return "";
    throw error;
  });
  const words = new Set(splitLines(found));
  return files.filter((file) => words.has(stemOf(file)));
}

/** The name by which code asks for a file. */
function stemOf(file: string): string {
  const { name, dir } = path.posix.parse(file);
  return ["index", "__init__", "mod"].includes(name) && dir ? path.posix.basename(dir) : name;
}

/** Passes over packages, caches, the usual output and other repositories. */
function filesIn(top: string, entry: string): string[] {
  const files: string[] = [];
  const pending = [entry];
  for (const name of pending) {
    if (isCache(name) || isUsualOutput(name) || holdsPackages(top, name)) continue;
    const file = path.join(top, name);
    if (!ifPresent(() => fs.lstatSync(file))?.isDirectory()) files.push(name);
    else if (pending.length < MAX_LOOKED_AT && !isUsualOutput(`${name}/`) && !fs.existsSync(`${file}/.git`))
      for (const inner of entriesIn(file)) pending.push(`${name}/${inner.name}`);
  }
  return files;
}

/** Leaves out `rates.js` where `rates.ts` is tracked. */
async function withoutCompiled(top: string, files: string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const sources = splitLines(await git(top, ["ls-files", "-z"]), "\0").filter((file) => !isTestFile(file));
  const names = new Set(sources.map((file) => path.posix.basename(file)));
  const compiledFrom = [".ts", ".tsx", ".mts", ".cts", ".jsx", ".scss", ".less", ".pyx", ".proto", ".y", ".l", ".in"];
  return files.filter((file) => {
    const { name, base, ext } = path.posix.parse(file);
    return !compiledFrom.some((from) => from !== ext && (names.has(name + from) || names.has(base + from)));
  });
}
