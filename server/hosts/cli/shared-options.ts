import type { Command } from "commander";
import { wrapHelp } from "./help";

export function withSharedOptions(command: Command, example: string, details: readonly string[] = []): Command {
  return command
    .option("-C <dir>", "run as if started in this folder")
    .option("--json", "print JSON")
    .addHelpText("after", () => {
      const paragraphs = details.map((text) => `\n${wrapHelp(text)}\n`);
      return `${paragraphs.join("")}\nExample:\n  ${example}`;
    });
}

/** They may stand before or after the command's name. */
export function readSharedOptions(command: Command): { folder: string; json: boolean } {
  const { C: folder = ".", json = false } = command.optsWithGlobals<{ C?: string; json?: boolean }>();
  return { folder, json };
}
