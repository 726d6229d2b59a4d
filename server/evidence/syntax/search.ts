import path from "node:path";
import { isTestFile } from "@/lib/evidence/change/roles";
import type { TreeStore } from "@/server/git/tree-store";
import { findLanguage } from "./parse";
import { readSourceFile, type SourceFile } from "./source-file";

const MAX_FILES = 30;
const MAX_TEXT = 1_000_000;

/** Finds and parses the files of a tree that mention something. */
export class CodeSearch {
  readonly #store: TreeStore;
  readonly #tree: string;
  readonly #files = new Map<string, Promise<SourceFile | undefined>>();

  constructor(store: TreeStore, tree: string) {
    this.#store = store;
    this.#tree = tree;
  }

  /** From the top of the repository. */
  async paths(words: readonly string[]): Promise<string[]> {
    if (words.length === 0) return [];
    const args = ["grep", "-lzIF", "--no-color", "-f", "-", this.#tree];
    // Git exits 1 when nothing matches.
    const listing = await this.#store.git(args, `${words.join("\n")}\n`).catch(() => "");
    return listing.split("\0").flatMap((name) => name.slice(`${this.#tree}:`.length) || []);
  }

  /** The first few that may hold tests. */
  async testFiles(words: readonly string[]): Promise<SourceFile[]> {
    const paths = (await this.paths(words)).filter((file) => findLanguage(file));
    const inline = paths.filter((file) => !isTestFile(file) && findLanguage(file)?.inlineTests);
    const files = await Promise.all(
      [...paths.filter(isTestFile), ...inline].slice(0, MAX_FILES).map((file) => this.read(file)),
    );
    return files.filter((file) => file !== undefined);
  }

  read(file: string): Promise<SourceFile | undefined> {
    const parsed = this.#files.get(file) ?? this.#parse(file);
    this.#files.set(file, parsed);
    return parsed;
  }

  async #parse(file: string): Promise<SourceFile | undefined> {
    const text = await this.#store.text(this.#tree, file);
    if (text === null || text.length > MAX_TEXT) return undefined;
    return readSourceFile(path.posix.relative(this.#store.prefix, file), text);
  }
}
