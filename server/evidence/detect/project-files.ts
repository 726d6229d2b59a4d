import path from "node:path";
import { globSync } from "tinyglobby";
import * as z from "zod";
import type { TreeStore } from "@/server/git/tree-store";
import { readText, sizeFault } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";

const MAX_DEPTH = 4;
const MAX_READ = 600;
const MAX_FILE_BYTES = 1_000_000;
const FOREIGN_FOLDERS = ["node_modules", ".git", ".venv", "venv", "target", "vendor", "fixtures", "dist"];

export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
export const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
export const PYTHON_TEST = /^(tests?\/(.*\/)?)?(test_[^/]*|[^/]*_test)\.py$/;
export const JAVASCRIPT_TEST = /(^(tests?|__tests__)\/.*|\.(test|spec))\.[cm]?[jt]sx?$/;

/** The files whose text matters, the most telling first. */
const READ = [
  /^([^/]+\.(toml|cfg|ini|mk)|requirements[^/]*\.txt|(GNUm|[Mm])akefile)$/,
  WORKFLOW,
  /(^|\/)package\.json$/,
  /\.sh$|^(scripts?|bin)\/[^./]+$/,
  PYTHON_TEST,
  JAVASCRIPT_TEST,
];

const namedStrings = z.record(z.string(), z.string()).catch({});
const packageSchema = z.object({
  name: z.string().catch(""),
  scripts: namedStrings,
  dependencies: namedStrings,
  devDependencies: namedStrings,
  packageManager: z.string().catch(""),
  main: z.unknown().optional(),
  exports: z.unknown().optional(),
});

export type Package = z.output<typeof packageSchema> & { folder: string };

/** The upper levels of a project, from a folder or from a git tree. */
export class ProjectFiles {
  /** By folder, which is "." for the root. A broken manifest is left out: its scripts could not be run either. */
  readonly packages = new Map<string, Package>();
  readonly #names: readonly string[];
  readonly #texts: ReadonlyMap<string, string>;

  constructor(names: readonly string[], texts: ReadonlyMap<string, string>) {
    this.#names = names;
    this.#texts = texts;
    for (const file of this.matching(/(^|\/)package\.json$/)) {
      const folder = path.posix.dirname(file);
      const { data } = packageSchema.safeParse(parseJson(this.text(file)));
      if (data) this.packages.set(folder, { ...data, folder });
    }
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.#names.includes(name));
  }

  /** The text of those that exist, joined. */
  text(...names: string[]): string {
    return names.map((name) => this.#texts.get(name)?.replaceAll("\r\n", "\n") ?? "").join("\n");
  }

  matching(pattern: RegExp): string[] {
    return this.#names.filter((name) => pattern.test(name));
  }
}

export function filesInFolder(root: string): ProjectFiles {
  const ignore = FOREIGN_FOLDERS.map((folder) => `**/${folder}/**`);
  const names = globSync(["*", "**", ".*", ".github/workflows/*"], { cwd: root, deep: MAX_DEPTH, ignore }).toSorted();
  const small = worthReading(names).filter((name) => !sizeFault(path.join(root, name), MAX_FILE_BYTES));
  return new ProjectFiles(names, new Map(small.map((name) => [name, readText(path.join(root, name))])));
}

export async function filesInTree(store: TreeStore, tree: string): Promise<ProjectFiles> {
  const hashes = new Map<string, string>();
  for (const [file, { hash }] of await store.entries(tree)) {
    const name = path.posix.relative(store.prefix, file);
    const folders = name.split("/").slice(0, -1);
    const isForeign = folders.some((folder) => folder === ".." || FOREIGN_FOLDERS.includes(folder));
    if (folders.length <= MAX_DEPTH && !isForeign) hashes.set(name, hash);
  }
  const names = [...hashes.keys()];
  const read = worthReading(names);
  const blobs = await store.blobs(read.flatMap((name) => hashes.get(name) ?? []));
  const textOf = (name: string): string => new TextDecoder().decode(blobs.get(hashes.get(name) ?? ""));
  return new ProjectFiles(names, new Map(read.map((name) => [name, textOf(name)])));
}

function worthReading(names: readonly string[]): string[] {
  return READ.flatMap((pattern) => names.filter((name) => pattern.test(name))).slice(0, MAX_READ);
}
