import * as z from "zod";
import { returning } from "./define";

export interface ImportedFile {
  file: string;
  tool: string;
  agents: string[];
  /** Events that were new, or whose outcome was. */
  added: number;
  known: number;
  /** The numbers of the lines that were not JSON. */
  malformed: number[];
}

export const importCommands = {
  import: returning<ImportedFile[]>()({
    summary: "Add coding agents' transcripts, or CodeFlowMu's logs, to the activity stream",
    example: "holdpoint import ~/.claude/projects/-home-me-orders-api",
    access: "admin",
    writes: true,
    long: true,
    terminalOnly: true,
    input: z.strictObject({
      files: z.array(z.string().min(1)).min(1).max(10_000).describe("JSON Lines files, or folders of them"),
    }),
    positional: ["files"],
  }),
};
