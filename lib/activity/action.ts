import type { Colour } from "@/lib/base/colours";

/** A tool call that is about to happen, the same for every tool. Paths are absolute, or start from `Folders.cwd`. */
export type Action =
  | { kind: "shell"; command: string }
  | { kind: "read"; paths: string[] }
  /** `diff` is the change as unified hunks, where the call tells it. */
  | { kind: "edit"; writes: Write[]; diff?: string }
  /** `input` is the call's arguments as stable JSON. */
  | { kind: "tool"; name: string; input: string };

/** An action that a tool is waiting to take. */
export interface Proposal {
  action: Action;
  agent: string;
  tool: string | null;
  cwd: string;
}

export interface Write {
  path: string;
  /** `replace` drops all that the file held. `edit` changes a part of it. */
  how: "replace" | "edit" | "append" | "delete" | "move" | "create";
}

/** Where an action happens. All are absolute. */
export interface Folders {
  /** The project's folder in the agent's git worktree. */
  worktree: string;
  cwd: string;
  home: string;
  /** The same folder in the repository's other worktrees. */
  others?: string[];
  /** Those of the others in which the agent may write as in its own. */
  open?: string[];
}

/** Files that an action destroys if they hold uncommitted work. Only git can tell whether they do. */
export interface Target {
  /** An absolute file, folder or glob. */
  path: string;
  /** Which work there. `overwritten` is all of it, with new text in its place. */
  work: "unstaged" | "tracked" | "untracked" | "all" | "overwritten" | "stash";
  /** The stash that is dropped. For other work, a word that means a path only if it names no revision. */
  revision?: string;
}

/** Who acts, as the ledger knows them. */
export interface Assignment {
  agent: string;
  seat: string | null;
  task: { id: string; untouched: string[] } | null;
}

/** What an action is, whoever takes it. Paths inside the worktree start from it; the others are absolute. */
export interface Reading {
  colour: Colour;
  /** The name of the rule that gave the colour. */
  rule: string;
  why: string;
  reads: string[];
  /** A path may be a folder or a glob. */
  writes: Write[];
  /** Paths whose uncommitted or untracked work it throws away. "." is the whole worktree. */
  discards: string[];
  targets: Target[];
  /** The URLs that it names. */
  addresses: string[];
  /** The duties that it falls under, such as `publishing`. */
  duties: string[];
}
