import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { MAX_SHELL_CHARACTERS } from "@/lib/base/limits";

export interface SimpleCommand {
  words: string[];
  /** It sends its output to a file, or the group or loop around it does. */
  writes: boolean;
}

/** Every simple command in a shell line, those in pipes, groups and substitutions too. None, if it is past a limit. */
export function commandsIn(line: string): SimpleCommand[] {
  if (line.length > MAX_SHELL_CHARACTERS) return [];
  const commands: SimpleCommand[] = [];
  const visit = (node: SyntaxNode, inRedirected = false): void => {
    const writes = inRedirected || ("redirects" in node && writesToFile(node.redirects));
    if (node.type === "Command" && node.name) commands.push({ words: commandWords(node), writes });
    forEachChild(node, (child) => visit(child, writes));
  };
  try {
    visit(parse(line));
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
  return commands;
}

export function commandWords({ name, args }: Command): string[] {
  return [...(name ? [name] : []), ...args].map((word) => (word.type === "Word" ? word.value : word.text));
}

function writesToFile(redirects: readonly Redirection[]): boolean {
  return redirects.some(
    (redirect) =>
      redirect.type === "Redirect" && /^&?>[>|]?$/.test(redirect.operator) && redirect.target?.value !== "/dev/null",
  );
}

export function commandProgram(words: readonly string[]): string {
  return (words[0] ?? "").replace(/^.*\//, "");
}

/** `status` in `git -C web -c color.ui=never status -s`. */
export function gitSubcommand(words: readonly string[]): string | null {
  if (commandProgram(words) !== "git") return null;
  const isOptionValue = (index: number): boolean => words[index - 1] === "-C" || words[index - 1] === "-c";
  return words.find((word, index) => index > 0 && !word.startsWith("-") && !isOptionValue(index)) ?? null;
}
