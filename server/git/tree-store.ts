import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import type { FileChange } from "@/lib/evidence/change/work";
import { relativePath } from "@/server/system/paths";
import { repositoryCache } from "@/server/system/user-cache";
import { type Checkout, checkoutAround } from "./checkout";
import { gitBytes, splitBlobs, splitLines, type Variables, withSettings } from "./run";
import { readStatus, type Status, SUBMODULE_MODE, throughSubmodules } from "./status";

export interface TreeEntry {
  mode: string;
  /** Of a blob or, for a submodule, a commit. */
  hash: string;
}

export interface TreeChange extends FileChange {
  before: TreeEntry | null;
  after: TreeEntry | null;
}

/** What a path is to hold: what it does in another tree, an entry, new text, or nothing. */
export type Replacement = { from: string } | TreeEntry | { text: string | Buffer; mode?: string } | null;

/** Keeps an index of our own whole and in one file, and starts none of the user's hooks. */
export const OWN_INDEX = [
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "index.sparse=false",
  "submodule.recurse=false",
  `core.hooksPath=${os.devNull}`,
];

/** With these, the same tree and parent always give the same commit. */
const FIXED_AUTHOR = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Holdpoint"],
    [`GIT_${role}_EMAIL`, "holdpoint@localhost"],
    [`GIT_${role}_DATE`, "2000-01-01T00:00:00Z"],
  ]),
);

/**
 * Git objects of Holdpoint's own, laid over a repository's, which it only reads.
 * Paths are from the top of the repository. Wherever a tree is asked for, a commit will do.
 */
export class TreeStore {
  readonly checkout: Checkout;
  /** Where new objects go. */
  readonly objects: string;
  /** The project's folder, from the top. */
  readonly prefix: string;

  /** `root` is the project's folder in any worktree. Without `folder`, the objects go in the user's cache. */
  constructor(root: string, folder?: string) {
    const checkout = checkoutAround(root);
    if (!checkout) throw new Error(`${root} is not in a git repository`);
    this.checkout = checkout;
    this.objects = folder ?? path.join(repositoryCache(checkout.commonDir), "objects");
    this.prefix = relativePath(checkout.top, root);
  }

  /** The tree that committing everything in a worktree would give. Edits in a submodule become a commit of it. */
  async snapshot(worktree: string): Promise<string> {
    const top = checkoutAround(worktree)?.top ?? worktree;
    const store = new TreeStore(path.join(top, this.prefix), this.objects);
    return store.#snapshot(await readStatus(top), (file) => !this.#isBookkeeping(file));
  }

  /** A rename is a deletion and an addition. Bookkeeping is left out. */
  async diff(from: string, to: string): Promise<TreeChange[]> {
    return (await this.#diff(from, to)).filter((change) => !this.#isBookkeeping(change.path));
  }

  /** Reads many blobs with one call. One that is missing is left out. */
  async blobs(hashes: readonly string[]): Promise<Map<string, Buffer>> {
    const output = await this.#bytes(["cat-file", "--batch"], hashes.map((hash) => `${hash}\n`).join(""));
    return splitBlobs(output, hashes);
  }

  /** In bytes, by hash. One that is missing is left out. */
  async sizes(hashes: readonly string[]): Promise<Map<string, number>> {
    const output = await this.git(["cat-file", "--batch-check"], hashes.map((hash) => `${hash}\n`).join(""));
    return new Map([...output.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, hash = "", size]) => [hash, Number(size)]));
  }

  /** A tree like this one, but for some files. New text keeps the file's mode. */
  async compose(tree: string, replacements: Iterable<readonly [string, Replacement]>): Promise<string> {
    const listings = new Map<string, Map<string, TreeEntry>>();
    const entryIn = async (source: string, file: string): Promise<TreeEntry | null> => {
      if (!listings.has(source)) listings.set(source, await this.entries(source));
      return listings.get(source)?.get(file) ?? null;
    };
    const entries = new Map<string, TreeEntry | null>();
    for (const [file, replacement] of replacements) {
      if (replacement === null || "hash" in replacement) entries.set(file, replacement);
      else if ("from" in replacement) entries.set(file, await entryIn(replacement.from, file));
      else {
        const hash = (await this.git(["hash-object", "-w", "--no-filters", "--stdin"], replacement.text)).trim();
        entries.set(file, { hash, mode: replacement.mode ?? (await entryIn(tree, file))?.mode ?? "100644" });
      }
    }
    return this.#edit(tree, [], entries);
  }

  async tree(commit: string): Promise<string> {
    return (await this.git(["rev-parse", "--verify", "--end-of-options", `${commit}^{tree}`])).trim();
  }

  /** Null where the tree has no such file. */
  async text(tree: string, file: string): Promise<string | null> {
    const name = `${tree}:${file}`;
    const bytes = (await this.blobs([name])).get(name);
    return bytes ? new TextDecoder().decode(bytes) : null;
  }

  /** Every file of a tree. */
  async entries(tree: string): Promise<Map<string, TreeEntry>> {
    const listing = await this.git(["ls-tree", "-r", "-z", "--end-of-options", tree]);
    const lines = [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)];
    return new Map(lines.map(([, mode = "", hash = "", file = ""]) => [file, { mode, hash }]));
  }

  async commit(tree: string, parent: string | null, message = "Working files"): Promise<string> {
    const args = ["commit-tree", "--no-gpg-sign", "-m", message, ...(parent ? ["-p", parent] : []), tree];
    return (await this.git(args, "", FIXED_AUTHOR)).trim();
  }

  /** Runs git in the repository, where it sees these objects too, and writes any new one here. */
  async git(args: readonly string[], input: string | Buffer = "", variables: Variables = {}): Promise<string> {
    return (await this.#bytes(args, input, variables)).toString();
  }

  #bytes(args: readonly string[], input: string | Buffer, variables: Variables = {}): Promise<Buffer> {
    fs.mkdirSync(this.objects, { recursive: true, mode: 0o700 });
    return gitBytes(this.checkout.top, withSettings(OWN_INDEX, args), input, {
      GIT_OBJECT_DIRECTORY: this.objects,
      // Quoted, since a colon would split it. No file names the repository, so the project can be moved.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(path.join(this.checkout.commonDir, "objects")),
      ...variables,
    });
  }

  async #snapshot({ head, changed, submodules }: Status, counts: (file: string) => boolean): Promise<string> {
    const entries = new Map<string, TreeEntry>();
    for (const [folder, inner] of submodules) {
      if (throughSubmodules(inner, "changed").length === 0) continue;
      const store = new TreeStore(path.join(this.checkout.top, folder), this.objects);
      const hash = await store.commit(await store.#snapshot(inner, () => true), inner.head);
      entries.set(folder, { mode: SUBMODULE_MODE, hash });
    }
    return this.#edit(head, changed.filter(counts), entries);
  }

  /** Takes some files from the disk, and sets others. */
  async #edit(tree: string | null, files: string[], entries: ReadonlyMap<string, TreeEntry | null>): Promise<string> {
    if (tree && files.length + entries.size === 0) return this.tree(tree);
    const index = { GIT_INDEX_FILE: path.join(os.tmpdir(), `holdpoint-index-${randomUUID()}`) };
    try {
      await this.git(["read-tree", ...(tree ? ["--end-of-options", tree] : ["--empty"])], "", index);
      const update = ["update-index", "--add", "--remove", "--replace", "-z"];
      if (files.length > 0) await this.git([...update, "--stdin"], `${files.join("\0")}\0`, index);
      if (entries.size > 0) {
        // Mode 0 removes a path. Git wants a hash of the right length even so.
        const anyHash = (await this.git(["hash-object", "--stdin"])).trim();
        const lines = [...entries].map(([file, entry]) => `${entry?.mode ?? 0} ${entry?.hash ?? anyHash}\t${file}\0`);
        await this.git([...update, "--index-info"], lines.join(""), index);
      }
      // A partial clone lacks blobs, and need not fetch them for this.
      return (await this.git(["write-tree", "--missing-ok"], "", index)).trim();
    } finally {
      fs.rmSync(index.GIT_INDEX_FILE, { force: true });
    }
  }

  async #diff(from: string, to: string): Promise<TreeChange[]> {
    const options = ["-r", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none", "--end-of-options"];
    const words = splitLines(await this.git(["diff-tree", ...options, from, to]), "\0");
    const entry = (mode = "", hash = ""): TreeEntry | null => (Number(mode) === 0 ? null : { mode, hash });
    return Array.from({ length: words.length / 2 }, (_, at): TreeChange => {
      const [line = "", file = ""] = words.slice(2 * at, 2 * at + 2);
      const [oldMode, newMode, oldHash, newHash] = line.slice(1).split(" ");
      const [before, after] = [entry(oldMode, oldHash), entry(newMode, newHash)];
      return { path: file, status: before ? (after ? "modified" : "deleted") : "added", before, after };
    });
  }

  #isBookkeeping(file: string): boolean {
    return isBookkeeping(path.posix.relative(this.prefix, file));
  }
}
