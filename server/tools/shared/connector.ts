import type { Tool } from "@/lib/tools/tools";

/** How to start this copy of Holdpoint with no help from the PATH. */
export type Program = readonly [node: string, script: string];

/** One thing that Holdpoint keeps in a file of the tool's. Texts have no BOM, and edits throw where they are broken. */
export interface Part {
  kind: "hooks" | "server" | "instructions" | "exclusion";
  what: string;
  /** Returns the same text where the part is already as it should be. */
  add(text: string): string;
  remove(text: string): string;
  /** Whether it serves as it is, though `add` might change it. With `gated`, the stop hook runs checks. */
  works?(text: string, gated: boolean): boolean;
}

export interface ToolFile {
  /** From the project's folder. */
  path: string;
  /** What a new file holds before any part is added. */
  blank: string;
  parts: Part[];
  /** Where the tool reads it when it starts in a linked worktree. Left out, no worktree needs a copy. */
  readFrom?: "each worktree" | "main worktree";
  /** The tool keeps the person's own choices in it, so it is not for committing. */
  personal?: true;
  /** Release 0.1.0 put the parts here. They count, until `connect` moves them. */
  former?: true;
  /** The tool passes over that file of the person's while this one exists. */
  hides?: string;
}

/** What connecting one tool means. */
export interface Connector {
  tool: Tool;
  /** The names of its programs. The first is the one for a terminal. */
  programs: [string, ...string[]];
  files(program: Program): ToolFile[];
  /** What only the person can do. */
  todo: string[];
}

export const SERVER_NAME = "holdpoint";

/** Longer than a hook waits before it gives up by itself. */
export const HOOK_SECONDS = 10;

/** The stop hook may run the project's checks. */
export const STOP_SECONDS = 900;

/** One call may run all the project's checks. */
export const CALL_SECONDS = 3600;
