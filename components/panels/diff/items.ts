import { type CodeViewDiffItem, type DiffLineAnnotation, type FileDiffMetadata, processFile } from "@pierre/diffs";
import type { FileDiff } from "@/lib/evidence/change/diff";

/** What hangs under a line: the line that it is about, which may be out of sight. */
export type Item = CodeViewDiffItem<{ line: number }>;

/** The viewer draws an item again only when its version changes, and forgets expanded context with its parsed diff. */
export class Items {
  readonly #parsed = new Map<string, { hunks: string; diff: FileDiffMetadata }>();
  readonly #drawn = new Map<string, { signature: string; item: Item }>();
  #version = 0;

  get(file: FileDiff, noted: readonly number[], collapsed: boolean): Item {
    const fileDiff = this.#parse(file);
    const annotations = noted.map((line) => annotation(fileDiff, line));
    const signature = JSON.stringify([annotations, collapsed]);
    const last = this.#drawn.get(file.path);
    if (last?.signature === signature && last.item.fileDiff === fileDiff) return last.item;
    const item: Item = { id: file.path, type: "diff", fileDiff, annotations, collapsed, version: ++this.#version };
    this.#drawn.set(file.path, { signature, item });
    return item;
  }

  #parse({ path, before, after, hunks }: FileDiff): FileDiffMetadata {
    const last = this.#parsed.get(path);
    if (last?.hunks === hunks) return last.diff;
    // The real name is set afterwards, so that no character in it can be taken for a part of the patch.
    const parsed = processFile(`--- a\n+++ a\n${hunks}`, { cacheKey: `${path} ${++this.#version} ${after?.hash}` });
    if (!parsed) throw new Error(`The diff of ${path} cannot be read.`);
    const diff: FileDiffMetadata = { ...parsed, name: path, type: before ? (after ? "change" : "deleted") : "new" };
    this.#parsed.set(path, { hunks, diff });
    return diff;
  }
}

export function sideOf(line: number): "additions" | "deletions" {
  return line < 0 ? "deletions" : "additions";
}

export function firstChangedLine(diff: FileDiffMetadata | undefined): number {
  const [hunk] = diff?.hunks ?? [];
  if (!hunk) return 1;
  const [first, second] = hunk.hunkContent;
  const [skipped, change] = first?.type === "context" ? [first.lines, second] : [0, first];
  return change?.type === "change" && change.additions === 0
    ? -(hunk.deletionStart + skipped)
    : hunk.additionStart + skipped;
}

export function isInHunks({ hunks }: FileDiffMetadata, line: number): boolean {
  return hunks.some(({ additionStart, additionCount, deletionStart, deletionCount }) => {
    const [start, count] = line < 0 ? [deletionStart, deletionCount] : [additionStart, additionCount];
    return Math.abs(line) >= start && Math.abs(line) < start + count;
  });
}

/** A note on a line that is not shown goes to the head of its file. */
function annotation(diff: FileDiffMetadata, line: number): DiffLineAnnotation<{ line: number }> {
  const isShown = isInHunks(diff, line) || !diff.isPartial;
  const side = isShown ? sideOf(line) : diff.type === "deleted" ? "deletions" : "additions";
  return { side, lineNumber: isShown ? Math.abs(line) : 0, metadata: { line } };
}
