import type { Tool } from "@/lib/tools/tools";

/** How to start this copy of Holdpoint with no help from the PATH. */
export type Program = readonly [node: string, script: string];

/** One thing that Holdpoint keeps in a file of the tool's. Texts have no BOM, and edits throw where they are broken. */
export interface Part {
  what: string;
  /** Returns the same text where the part is already as it should be. */
  add(text: string): string;
  remove(text: string): string;
}

export interface ToolFile {
  /** From the project's folder. */
  path: string;
  /** What a new file holds before any part is added. */
  blank: string;
  parts: Part[];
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

/** One call may run all the project's checks. */
export const CALL_SECONDS = 3600;
