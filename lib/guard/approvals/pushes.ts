import { commandsIn, gitSubcommand, commandProgram } from "@/lib/shell/line";

interface Push {
  /** The folders that lead to its repository, each from the one before. */
  through: string[];
  /** Null where git's settings choose. */
  remote: string | null;
}

const TAKES_A_VALUE = new Set(["-o", "--push-option", "--receive-pack", "--exec"]);

/** Every `git push` in a shell line. */
export function pushesIn(line: string): Push[] {
  const entered: string[] = [];
  return commandsIn(line).flatMap(({ words }) => {
    if (commandProgram(words) === "cd") entered.push(words.at(-1) ?? ".");
    const call = words.slice(words.findIndex((word) => commandProgram([word]) === "git"));
    if (gitSubcommand(call) !== "push") return [];
    const [before, args] = [call.slice(0, call.indexOf("push")), call.slice(call.indexOf("push") + 1)];
    const remote = args.find((word, index) => !word.startsWith("-") && !TAKES_A_VALUE.has(args[index - 1] ?? ""));
    return [
      { through: [...entered, ...before.filter((_, index) => before[index - 1] === "-C")], remote: remote ?? null },
    ];
  });
}
