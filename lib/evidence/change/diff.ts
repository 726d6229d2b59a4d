/** The most of one change that is read and shown. */
export const DIFF_LIMITS = { files: 3000, lines: 100_000, fileBytes: 1_000_000, bytes: 40_000_000 };

/** A line of a diff. A negative one was removed, and is numbered as in the old file. 0 is the file as a whole. */
export interface Place {
  file: string;
  line: number;
}

export interface FileSide {
  path: string;
  mode: string;
  /** Of its blob or, for a submodule, its commit. */
  hash: string;
  bytes: number | null;
}

export interface FileDiff {
  /** Its name now or, if it is deleted, before. */
  path: string;
  before: FileSide | null;
  after: FileSide | null;
  /** Why it has no lines to show, if so. */
  unshown: "binary" | "submodule" | "too_large" | "past_limit" | "missing" | null;
  /** Unified, with no header. */
  hunks: string;
  added: number;
  removed: number;
}

/** What changed between two trees. A rename is one file. */
export interface Diff {
  files: FileDiff[];
  /** How many more files changed. */
  omitted: number;
}

/** It is in the diff only because a finding points at it. */
export function isUnchanged({ before, after }: FileDiff): boolean {
  return before?.hash === after?.hash && before?.path === after?.path && before?.mode === after?.mode;
}

const GENERATED =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|packages\.lock\.json|Package\.resolved)$|\.(lockb?|lockfile|min\.(js|css)|(js|css)\.map|pb\.go|generated\.\w+)$|_pb2(_grpc)?\.pyi?$|(^|\/)(dist|vendor|node_modules|_*generated_*)\//;

/** By its name alone: a mark inside the file, or an attribute, would let an author fold any code away. */
export function isGenerated(path: string): boolean {
  return GENERATED.test(path);
}
