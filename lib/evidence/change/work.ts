export interface FileChange {
  path: string;
  status: "added" | "modified" | "deleted";
}

export interface Commit {
  hash: string;
  parents: string[];
  tree: string;
  /** In seconds, as git keeps them. */
  authoredAt: number;
  committedAt: number;
  message: string;
  /** A rename is a deletion and an addition. A merge lists only what differs from every parent. */
  changes: FileChange[];
}

/** A revision that a report names, and that delivers nothing. */
export interface BadRevision {
  revision: string;
  why: "missing" | "unreachable" | "earlier";
}

/** Another's change to a file, merged while the task was open, which the task takes back. */
export interface UndoneWork {
  commit: string;
  path: string;
}

export interface GitWork {
  head: string | null;
  /** The author's folder was removed, or the project was moved. */
  isWorktreeGone?: boolean;
  /** Newest first. */
  own: Commit[];
  unattributed: Commit[];
  delivered: Commit | null;
  /** The reported commit, where `delivered` is what an amend, rebase or squash made of it. */
  rewriteOf: string | null;
  /** The own commits, taken together, leave every file as it was. */
  changesNothing: boolean;
  badRevisions: BadRevision[];
  /** The newest commit that the delivered one was built on, and that holds none of the task's work. */
  base: string | null;
  /** Delivered files with conflict markers in them. */
  conflicted: string[];
  undone: UndoneWork[];
  /** Test files to which the own commits add a skip. */
  newlySkipped: string[];
}

/** The task changes what a check runs. */
export interface ScriptChange {
  check: string;
  what: string;
  file: string;
  /** Of the thing as it now is, so that allowing one change allows no other. */
  fingerprint: string;
}

/** A file that differs from what is committed or, without git, from what it was at the claim. */
export interface Edit {
  path: string;
  /** `seen` by an author's own tool; `alone` if nobody else worked in that folder; else `unknown`. */
  by: "seen" | "alone" | "unknown" | "another" | "earlier";
}

/** An uncommitted change in another worktree than the author's. */
export interface StrayEdit {
  path: string;
  worktree: string;
  /** An author was seen making it. */
  isSeen: boolean;
}

/** What git and the disk say about a task. Only the paths that its contract or its authors name are listed. */
export type Work =
  | { kind: "unreadable"; why: string }
  | {
      kind: "read";
      /** The project's folder in the author's worktree. */
      worktree: string;
      git: GitWork | null;
      /** In the delivered commit or, where there is none, on disk. */
      files: string[];
      edits: Edit[];
      strayEdits: StrayEdit[];
      /** For a snapshot of a shared folder: the changed files that are not known to be anyone's alone. */
      unattributed?: string[];
      /** Uncommitted, and easy to miss: in a submodule, behind a flag in the index, or ignored. */
      hiddenEdits: string[];
      /** Digests of the delivered content: a commit and what it was rewritten from, or else the working files. */
      contents: string[];
      scriptChanges: ScriptChange[];
    };
