import type * as z from "zod";
import type { Access } from "@/lib/seats/access";
import type { Workspace } from "@/lib/tasks/workspace";
import type { Context } from "@/server/context/context";

/** The headings of `holdpoint --help` and of the manual, in order. */
export const SECTIONS = {
  start: "Get started",
  see: "See what is going on",
  work: "Do the work",
  decide: "Decide",
  share: "Share a directory",
  maintain: "Look after the workspace",
  more: "More",
};

export type Section = keyof typeof SECTIONS;

/** All that there is to a command. Its name is its key in `COMMANDS`. */
export interface Command<Input extends z.ZodObject = z.ZodObject, Result = unknown> {
  summary: string;
  /** Paragraphs for `--help`: the rules and limits that few need, and that the manual leaves out. */
  details?: readonly string[];
  /** A whole command line, for `--help`. */
  example: string;
  /** Where the help lists it. In a group, such as `task`, the first command speaks for all. */
  section?: Section;
  /** On a group's first command: the group's summary. */
  group?: string;
  access: Access;
  writes: boolean;
  /** It runs long, so it takes the lock itself, and only to record what it found. Ctrl-C aborts `session.signal`. */
  long?: boolean;
  /** What the spinner says, until the command calls `session.onProgress`. */
  progress?: string;
  /** False if it also runs before `init`. It then finds an empty workspace. */
  needsWorkspace?: boolean;
  /** It also runs on a workspace that git has swept away. */
  recovers?: boolean;
  /** It looks only at the task that its input names, so the others' files are left unread. */
  readsOneTask?: boolean;
  /** Asks for the files that it rests on, in place of the open tasks. Any other is read when it is needed. */
  reads?: (workspace: Workspace) => void;
  /** Its result is not for reading, so the command line has no command of this name. */
  unlisted?: boolean;
  /** It reads files of the caller's choosing, anywhere on the machine, so no page may call it. */
  terminalOnly?: boolean;
  input: Input;
  /** It refuses or masks secrets itself. Otherwise its `title` and `message` arrive masked. */
  scansInput?: boolean;
  /** Typed in an agent's shell, this ADMIN command becomes a request. */
  requestable?: boolean;
  /** Flags that turn a command which only reads into a write by ADMIN. */
  adminFlags?: readonly (keyof z.input<Input> & string)[];
  /** Input fields that the command line takes by position. The rest are flags. */
  positional?: readonly (keyof z.input<Input> & string)[];
  /** Offers it as an MCP tool. Every tool costs the agent's context, so most commands have none. */
  mcp?: McpEntry;
  /** Reached only through `runCommand`, which has validated and authorized the call. */
  run: (input: z.output<Input>, context: Context) => Result | Promise<Result>;
  /** Slow work that follows a write, once the lock is free, in the same context. It may give a later result. */
  afterwards?: (result: Result, input: z.output<Input>, context: Context) => Promise<Result>;
  /** The result as a person or an agent reads it. */
  text: (result: Result, input: Partial<z.input<Input>>) => string;
  asJson?: (result: Result) => string;
  /** The command ran, but its answer is "no": exit 1. */
  failed?: (result: Result) => boolean;
}

/** The tool takes the command's name, with `_` for the space, and its input. */
interface McpEntry {
  /** The command's summary, if left out. */
  description?: string;
  /** Makes the command one choice of a tool that it shares with others. */
  shared?: { tool: SharedTool; choice: string };
  /** MCP's results are objects, so a list goes under this key: `items`, if left out. */
  listKey?: string;
}

/** Several commands as one MCP tool. */
export interface SharedTool {
  name: string;
  description: string;
  /** The field that picks the command. */
  chooser: string;
  /** The other fields. */
  input: z.ZodObject;
  /** The tool asks for more than its commands do, so `input` is checked as well as theirs. */
  checksInput?: boolean;
}

export function defineCommand<Input extends z.ZodObject, Result>(
  command: Command<Input, Result>,
): Command<Input, Result> {
  return command;
}
