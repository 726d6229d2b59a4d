import { commandsIn, gitSubcommand, commandProgram, type SimpleCommand } from "./line";
import { LOOKERS } from "./readers";

const GIT_READERS = new Set("blame describe diff grep log ls-files ls-tree rev-parse shortlog show status".split(" "));
const WRITING_FLAGS = new Map([
  ["sed", /^(-[a-zA-Z]*i|--in-place)/],
  ["find", /^-(delete|exec|execdir|ok)$/],
  ["sort", /^(-o|--output)/],
]);

/** A line that only looks at things. Not knowing how it ended leaves nothing in doubt. */
export function onlyReads(line: string): boolean {
  const commands = commandsIn(line);
  return commands.length > 0 && commands.every(reads);
}

/** Such a line is still running while Holdpoint answers it, and Holdpoint records its own results. */
export function callsHoldpoint(line: string): boolean {
  return commandsIn(line).some(({ words }) => commandProgram(words) === "holdpoint");
}

function reads({ words, writes }: SimpleCommand): boolean {
  const program = commandProgram(words);
  if (writes || words.some((word) => WRITING_FLAGS.get(program)?.test(word))) return false;
  return LOOKERS.has(program) || GIT_READERS.has(gitSubcommand(words) ?? "");
}
