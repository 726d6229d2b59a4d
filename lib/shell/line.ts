import { type Command, forEachChild, parse, type ParsedScript, type Redirection, type SyntaxNode } from "unbash";
import { MAX_SHELL_CHARACTERS } from "@/lib/base/limits";

export interface SimpleCommand {
  words: string[];
  /** It sends its output to a file, or the group or loop around it does. */
  writes: boolean;
}

/** Every simple command in a shell line, those in pipes, groups and substitutions too. None, if it is past a limit. */
export function commandsIn(line: string): SimpleCommand[] {
  return readLine(line, (script) => commandsUnder(script));
}

/** The words of foreground commands joined by `&&`, with no variable set for them. None, for any other line. */
export function chainIn(line: string): string[][] {
  return readLine(line, ({ commands: [statement, ...others], errors }) => {
    if (!statement || statement.background || others.length > 0 || errors?.length) return [];
    const { command } = statement;
    if (command.type === "AndOr" && command.operators.includes("||")) return [];
    const chain = command.type === "AndOr" ? command.commands : [command];
    // Redirections change no status.
    const simple = chain.filter(
      (node): node is Command => node.type === "Command" && !node.prefix.some(({ type }) => type === "Assignment"),
    );
    return simple.length === chain.length ? simple.map(commandWords) : [];
  });
}

/** The text of each command, in a line or script that only runs one after another. None, for any other. */
export function commandTexts(line: string): string[] {
  return readLine(line, ({ commands: statements, errors }) => {
    const nodes = statements.flatMap(({ command }): readonly SyntaxNode[] =>
      command.type === "AndOr" && !command.operators.includes("||") ? command.commands : [command],
    );
    const isPlain = nodes.every(({ type }) => type === "Command") && !statements.some(({ background }) => background);
    return isPlain && !errors?.length ? nodes.map(({ pos, end }) => line.slice(pos, end)) : [];
  });
}

function readLine<T>(line: string, read: (script: ParsedScript) => T[]): T[] {
  if (line.length > MAX_SHELL_CHARACTERS) return [];
  try {
    return read(parse(line));
  } catch (error) {
    // The parser recurses, so a line can be nested deeply enough to overflow the stack.
    if (error instanceof RangeError) return [];
    throw error;
  }
}

function commandsUnder(node: SyntaxNode, found: SimpleCommand[] = [], inRedirected = false): SimpleCommand[] {
  const writes = inRedirected || ("redirects" in node && writesToFile(node.redirects));
  if (node.type === "Command" && node.name) found.push({ words: commandWords(node), writes });
  forEachChild(node, (child) => void commandsUnder(child, found, writes));
  return found;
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
