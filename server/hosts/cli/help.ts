import type { Command } from "commander";
import colors from "picocolors";
import { nearest } from "@/lib/base/suggest";
import { inert } from "./output";

const SECTIONS: Record<string, string[]> = {
  "Get started:": ["init", "connect", "serve", "launch", "team", "demo"],
  "See what is going on:": ["status", "digest", "search", "activity", "evidence", "judgments", "trends"],
  "Do the work:": ["task", "check", "report", "issue", "exec", "wait", "whoami"],
  "Decide:": ["block", "release", "accept", "escalate", "seat", "approve", "deny", "dismiss"],
  "Share a directory:": ["ask", "lease", "counter", "handoff", "triage", "scan", "rules", "classify", "actions"],
  "Look after the workspace:": [
    "doctor",
    "config",
    "profile",
    "connections",
    "disconnect",
    "import",
    "prune",
    "export",
    "verify",
  ],
};

/** Call it once every command has been added. */
export function arrangeHelp(program: Command): void {
  const order = Object.values(SECTIONS).flat();
  const rank = (command: Command): number =>
    order.includes(command.name()) ? order.indexOf(command.name()) : order.length;
  for (const command of program.commands) {
    command.helpGroup(Object.entries(SECTIONS).find(([, names]) => names.includes(command.name()))?.[0] ?? "More:");
  }
  // Commander lists sections in the order of their first commands.
  (program.commands as Command[]).sort((a, b) => rank(a) - rank(b));
  program.commandsGroup("More:").helpCommand(true);
  for (const { command, line } of everyCommand(program, program.name())) {
    command
      .configureHelp({ styleTitle: colors.bold, subcommandTerm: (each) => each.name() })
      .configureOutput({ outputError: (text, write) => write(inert(text)) })
      .showHelpAfterError(`See \`${line} --help\`.`);
  }
}

/** Commander suggests only among siblings, so it has no answer to `holdpoint claim`. */
export function nestedCommandsLike(word: string, program: Command): string[] {
  if (
    word === "help" ||
    !/^[a-z]/i.test(word) ||
    nearest(
      word,
      program.commands.map((command) => command.name()),
    )
  )
    return [];
  if (program.commands.some((command) => [command.name(), ...command.aliases()].includes(word))) return [];
  return everyCommand(program, program.name())
    .filter(({ command }) => command.name() === word || nearest(word, [command.name()]))
    .map(({ line }) => line);
}

function everyCommand(command: Command, line: string): { command: Command; line: string }[] {
  return [{ command, line }, ...command.commands.flatMap((each) => everyCommand(each, `${line} ${each.name()}`))];
}
