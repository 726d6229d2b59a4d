import { isBookkeeping } from "@/lib/evidence/change/paths";
import type { Commit, FileChange } from "@/lib/evidence/change/work";
import { GitError, gitWithSnapshots, splitLines, gitBytes, splitBlobs, withSnapshots } from "./run";
import { TreeFiles } from "./tree-files";

const MAX_COMMITS_KEPT = 20_000;
const MAX_LISTED_CHARACTERS = 16_000_000;
const MAX_CHARACTERS_KEPT = 16_000_000;

/** What a change does to one file, as the hashes of its blobs. */
export type BlobChange = [path: string, before: string | null, after: string | null];

/** Reads git's objects. They never change, so what was read once is kept. Paths are from the project root. */
export class Objects {
  readonly #root: string;
  readonly #commits = new Map<string, Commit>();
  readonly #patchIds = new Map<string, string | null>();
  /** The least lately used comes first. */
  readonly #trees = new Map<string, { files: Promise<TreeFiles>; characters: number }>();
  readonly #answers = new Map<string, string>();
  #charactersKept = 0;

  constructor(root: string) {
    this.#root = root;
  }

  /** For a process that lives on. */
  forget(): void {
    for (const kept of [this.#commits, this.#patchIds, this.#trees, this.#answers]) kept.clear();
    this.#charactersKept = 0;
  }

  async commits(hashes: readonly string[]): Promise<Commit[]> {
    const known = hashes.flatMap((hash) => this.#commits.get(hash) ?? []);
    const missing = hashes.filter((hash) => !this.#commits.has(hash));
    const read = missing.length > 0 ? await this.#readCommits(missing) : [];
    if (this.#commits.size > MAX_COMMITS_KEPT) this.#commits.clear();
    for (const commit of read) this.#commits.set(commit.hash, commit);
    const found = new Map([...known, ...read].map((commit) => [commit.hash, commit]));
    return hashes.flatMap((hash) => found.get(hash) ?? []);
  }

  /** The commits that some hashes name, short or whole. Those that git does not have are left out. */
  async resolve(hashes: readonly string[]): Promise<Map<string, Commit>> {
    const asked = [...new Set(hashes)].filter((hash) => /^[0-9a-f]+$/.test(hash));
    const unknown = asked.filter((hash) => !this.#commits.has(hash));
    const input = unknown.map((hash) => `${hash}^{commit}\n`).join("");
    const lines = input ? splitLines(await gitWithSnapshots(this.#root, ["cat-file", "--batch-check"], input)) : [];
    const whole = new Map(unknown.map((hash, index) => [hash, /^(\w+) commit /.exec(lines[index] ?? "")?.[1] ?? ""]));
    const wanted = asked.map((hash) => whole.get(hash) ?? hash);
    const commits = await this.commits([...new Set(wanted.filter(Boolean))]);
    const byHash = new Map(commits.map((commit) => [commit.hash, commit]));
    return new Map(
      asked.flatMap((hash, index) => {
        const commit = byHash.get(wanted[index] ?? "");
        return commit ? [[hash, commit] as const] : [];
      }),
    );
  }

  /** What changes from one commit to another, by the two hashes with a space between. */
  async differences(pairs: readonly (readonly [from: string, to: string])[]): Promise<Map<string, BlobChange[]>> {
    const differences = new Map<string, BlobChange[]>();
    if (pairs.length === 0) return differences;
    const options = ["-r", "-z", "--always", "--no-renames", "--no-abbrev", "--relative", "--ignore-submodules=none"];
    const input = pairs.map(([from, to]) => `${to} ${from}\n`).join("");
    const words = splitLines(await gitWithSnapshots(this.#root, ["diff-tree", "--stdin", ...options], input), "\0");
    const blob = (hash = ""): string | null => (/^0*$/.test(hash) ? null : hash);
    let at = 0;
    for (const pair of pairs) {
      const changes: BlobChange[] = [];
      // Each pair begins with its commit's hash. A line of modes and hashes, then a path, follow for each file.
      for (at++; words[at]?.startsWith(":"); at += 2) {
        const [, , before, after] = words[at]?.split(" ") ?? [];
        changes.push([words[at + 1] ?? "", blob(before), blob(after)]);
      }
      differences.set(pair.join(" "), changes);
    }
    return differences;
  }

  /** Reads blobs with one call, for `text` to find. */
  async prefetch(blobs: readonly string[]): Promise<void> {
    if (blobs.length === 0) return;
    const input = blobs.map((blob) => `${blob}\n`).join("");
    const output = await gitBytes(this.#root, ["cat-file", "--batch"], input, withSnapshots(this.#root));
    for (const [blob, bytes] of splitBlobs(output, blobs)) this.#keep(["cat-file", "blob", blob], bytes.toString());
  }

  files({ hash, tree }: Pick<Commit, "hash" | "tree">): Promise<TreeFiles> {
    const known = this.#trees.get(tree) ?? { files: this.#listFiles(hash, tree), characters: 0 };
    this.#trees.delete(tree);
    this.#trees.set(tree, known);
    return known.files;
  }

  /** The hash of one file's content, remembered for longer than the list of all. */
  async blobAt(commit: Commit, file: string): Promise<string | null> {
    const question = ["blob at", commit.tree, file];
    const known = this.#answers.get(question.join("\0"));
    return (known ?? this.#keep(question, (await this.files(commit)).get(file) ?? "")) || null;
  }

  text(blob: string): Promise<string> {
    return this.ask(["cat-file", "blob", blob]);
  }

  /** Git's answer to a question that names objects by their hashes alone. */
  async ask(args: readonly string[]): Promise<string> {
    return this.#answers.get(args.join("\0")) ?? this.#keep(args, await gitWithSnapshots(this.#root, args));
  }

  #keep(args: readonly string[], answer: string): string {
    const question = args.join("\0");
    if (this.#charactersKept > MAX_CHARACTERS_KEPT) {
      this.#answers.clear();
      this.#charactersKept = 0;
    }
    this.#charactersKept += question.length + answer.length;
    this.#answers.set(question, answer);
    return answer;
  }

  /** Null for commits that share no history. */
  async mergeBase(a: string, b: string): Promise<string | null> {
    try {
      return (await this.ask(["merge-base", a, b])).trim();
    } catch (error) {
      if (error instanceof GitError && error.status === 1) return null;
      throw error;
    }
  }

  /** The same for the same change wherever it is applied: of one commit, or from one commit to another. */
  async patchId(...hashes: [commit: string] | [from: string, to: string]): Promise<string | null> {
    const key = hashes.join(" ");
    if (!this.#patchIds.has(key)) {
      const patch = await gitWithSnapshots(this.#root, [
        "diff-tree",
        "-p",
        "-U0",
        "--root",
        "--full-index",
        "--no-commit-id",
        ...hashes,
      ]);
      const [id] = patch ? splitLines(await gitWithSnapshots(this.#root, ["patch-id", "--stable"], patch), " ") : [];
      this.#patchIds.set(key, id ?? null);
    }
    return this.#patchIds.get(key) ?? null;
  }

  async #listFiles(hash: string, tree: string): Promise<TreeFiles> {
    const listing = await gitWithSnapshots(this.#root, ["ls-tree", "-r", "-z", hash]).catch((error: unknown) => {
      this.#trees.delete(tree);
      throw error;
    });
    const files = new TreeFiles(listing);
    let room = MAX_LISTED_CHARACTERS - listing.length;
    for (const [other, { characters }] of [...this.#trees].reverse()) {
      room -= characters;
      if (room < 0) this.#trees.delete(other);
    }
    this.#trees.set(tree, { files: Promise.resolve(files), characters: listing.length });
    return files;
  }

  async #readCommits(hashes: readonly string[]): Promise<Commit[]> {
    const options = [
      "--no-walk=unsorted",
      "--stdin",
      "-z",
      "--root",
      "--name-status",
      "--no-renames",
      "--cc",
      "--relative",
    ];
    const output = await gitWithSnapshots(
      this.#root,
      ["log", ...options, "--format=%x00%x00%x00%H %T %at %ct %P%x00%B"],
      hashes.join("\n"),
    );
    // A message or a path can hold any character but NUL.
    return output
      .split(/\0{3,}(?=[0-9a-f]{40})/)
      .slice(1)
      .map(parseCommit);
  }
}

function parseCommit(record: string): Commit {
  const [head = "", message = "", ...rest] = record.split("\0");
  const [hash = "", tree = "", authoredAt, committedAt, ...parents] = head.trim().split(" ");
  const words = rest.filter((word) => word.trim() !== "");
  const changes: FileChange[] = [];
  for (let index = 0; index + 1 < words.length; index += 2) {
    const [letters = "", path = ""] = words.slice(index, index + 2);
    const status = /^\s*A+$/.test(letters) ? "added" : letters.includes("D") ? "deleted" : "modified";
    if (!isBookkeeping(path)) changes.push({ path, status });
  }
  return { hash, tree, parents, authoredAt: Number(authoredAt), committedAt: Number(committedAt), message, changes };
}
