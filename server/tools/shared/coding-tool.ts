import type { Location } from "@/server/store/locate";
import type { Connector, Program } from "./connector";
import type { TranscriptFormat } from "./transcript-format";

/** What a tool's folder gives the full program, from its `index.ts`. Its `hook.ts` is loaded apart. */
export interface CodingTool {
  connector: Connector;
  transcript?: TranscriptFormat;
  preset?: Preset;
  /** The conversation that an MCP call's `_meta` names, for a tool that gives its servers no variables. */
  mcpConversation?(meta: Record<string, unknown>): string | null;
  /** Its stop event does not repeat the answer that came just before it. */
  stopOmitsAnswer?: true;
}

/** How to run a tool for one turn of a team, with its prompt on standard input. */
export interface Preset {
  /** They allow edits, shell commands and Holdpoint's tools for this run alone, and save no permission. */
  args(place: Location, holdpoint: Program): string[] | Promise<string[]>;
  env?: Record<string, string>;
}
