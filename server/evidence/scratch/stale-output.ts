// A check that reads old build output says nothing of the source.
import fs from "node:fs";
import path from "node:path";
import { isConfigFile, isTestFile } from "@/lib/evidence/change/roles";
import { entriesIn, ifPresent, readText } from "@/server/system/files";
import { isWithin } from "@/server/system/paths";
import type { Loan } from "./loans";

const MAX_LOOKED_AT = 5000;
const BUILD_FOLDER = /^(dist([._-].*)?|_?build|out|target|obj|cmake-build.*|\.(next|output|build))$/;
/** Names that people give to their own folders too. */
const MAYBE_BUILD_FOLDER = /^(lib|bin|es|esm|cjs|umd|output|compiled)$/;
const BUILT_FILE = /\.([cm]?js|css|o|a|so|dylib|node|wasm|class|jar|exe)$/;
const BUILD_FILE =
  /^(package\.json|[jt]sconfig.*\.json|(GNU)?[Mm]akefile|justfile|CMakeLists\.txt|build\.\w+|.*\.config\.\w+)$/;
const COMPILED = /\.([cm]?[jt]sx?|vue|svelte|coffee|pyx?|go|rs|java|kt|scala|swift|cs|c|cc|cpp|h|hpp|ex|dart|zig)$/;

/** The loans that were built from other source than `files` hold in `top`, or before that source last changed. */
export function findStaleOutput(loans: readonly Loan[], top: string, files: readonly string[]): string[] {
  const candidates = loans.filter(({ isDependency }) => !isDependency);
  if (candidates.length === 0) return [];
  const sources = files.filter((file) => !isTestFile(file) && !isConfigFile(file));
  return candidates.filter((loan) => isStale(loan, top, sources)).map((loan) => loan.path);
}

function isStale({ lender, path: entry }: Loan, top: string, sources: readonly string[]): boolean {
  const name = path.posix.basename(entry);
  const isProgram = (): boolean => !name.includes(".") && statsOf(path.join(lender, entry))?.isFile() === true;
  const isWholeBuild =
    BUILD_FOLDER.test(name) || ((MAYBE_BUILD_FOLDER.test(name) || isProgram()) && isNamedByBuild(lender, entry));
  if (!isWholeBuild && !BUILT_FILE.test(name)) return false;

  const built = listBuilt(path.join(lender, entry));
  if (built.size === 0) return false;
  const builtAt = Math.max(...built.values());
  const scope = path.posix.dirname(entry).replace(/^\.$/, "");
  return sources.some((file) => {
    const isSource = built.has(stemOf(file)) || (isWholeBuild && COMPILED.test(file));
    if (!isSource || !isWithin(scope, file)) return false;
    const [lent, own] = [path.join(lender, file), path.join(top, file)];
    const stats = statsOf(lent);
    // An empty submodule, or a folder that a sparse checkout leaves out, was no part of the build.
    if (!stats) return entriesIn(path.dirname(lent)).length > 0;
    // A file that was deleted shows only in its folder's time.
    const folder = path.posix.dirname(file) === (scope || ".") ? null : statsOf(path.dirname(lent));
    if (Math.max(stats.mtimeMs, folder?.mtimeMs ?? 0) > builtAt) return true;
    return lent !== own && stats.isFile() && !ifPresent(() => fs.readFileSync(own).equals(fs.readFileSync(lent)));
  });
}

/** When each file was written, by its name without extensions. */
function listBuilt(start: string): Map<string, number> {
  const built = new Map<string, number>();
  const pending = [start];
  for (const file of pending) {
    const stats = statsOf(file);
    if (stats?.isFile()) built.set(stemOf(file), Math.max(stats.mtimeMs, built.get(stemOf(file)) ?? 0));
    else if (stats?.isDirectory())
      for (const { name } of entriesIn(file)) if (pending.length < MAX_LOOKED_AT) pending.push(path.join(file, name));
  }
  return built;
}

function stemOf(file: string): string {
  return path.basename(file).replace(/(?<=.)\..*/, "");
}

/** Null for a broken link, too. */
function statsOf(file: string): fs.Stats | null {
  return fs.existsSync(file) ? ifPresent(() => fs.statSync(file)) : null;
}

/** As `lib` is in `"outDir": "lib"`, beside it or at the top. */
export function isNamedByBuild(top: string, entry: string): boolean {
  return [...new Set([path.posix.dirname(entry), "."])].some((folder) => {
    const name = path.posix.relative(folder, entry);
    const builds = entriesIn(path.join(top, folder)).filter((file) => file.isFile() && BUILD_FILE.test(file.name));
    return builds.some((file) =>
      readText(path.join(top, folder, file.name))
        .split(/[^\w./-]+/)
        .some((word) => isWithin(name, word.replace(/^\.\//, ""))),
    );
  });
}
