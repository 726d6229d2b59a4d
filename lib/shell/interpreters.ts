import { afterOptions, namesIn, optionValues } from "./options";

export const SHELLS: ReadonlySet<string> = new Set(namesIn("sh bash zsh dash ksh"));

/** Programs that run a script, with their options that give it inline. */
const INTERPRETERS = new Map([
  ...[...SHELLS, "source", "."].map((name) => [name, ""] as const),
  ...namesIn("node tsx ts-node").map((name) => [name, "-e --eval -p --print"] as const),
  ["python", "-c"],
  ["perl", "-e -E"],
  ["ruby", "-e"],
  ["php", "-r"],
]);

/** What an interpreter is told to run. */
export interface Interpretation {
  /** The code that its options give it. Empty if they give none. */
  inline: string;
  /** The file that it runs, and that file's arguments. Empty if it reads its input. */
  script: string[];
  /** `node --test`, whose operands are tests. */
  runsTests: boolean;
}

/** Null for a program that is no interpreter. */
export function parseInterpreterCall(program: string, args: readonly string[]): Interpretation | null {
  const inline = INTERPRETERS.get(program);
  if (inline === undefined) return null;
  const operands = afterOptions(args, `${inline} -r --require --import --loader -X -W -o`);
  const options = args.slice(0, args.length - operands.length);
  return {
    inline: optionValues(options, inline).join("\n"),
    script: args.includes("-") || options.includes("-s") ? [] : operands,
    runsTests: options.includes("--test"),
  };
}
