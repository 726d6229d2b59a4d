import type { Command } from "commander";
import colors from "picocolors";
import { nearest } from "@/lib/base/suggest";
import { type Section, SECTIONS } from "@/server/commands/define";
import { inert } from "@/server/system/terminal";

/** Within a section, these come first and in this order. Any other follows them. */
const ORDER = [
  "init prove connect serve launch team demo",
  "status digest search activity evidence judgments trends",
  "task check report issue exec wait whoami",
  "block release accept land escalate seat approve deny dismiss",
  "ask lease counter handoff triage scan rules classify actions",
  "doctor config profile connections disconnect import prune export verify",
].flatMap((line) => line.split(" "));

export function heading(section: Section = "more"): string {
  return `${SECTIONS[section]}:`;
}

/** Call it once every command has been added. */
export function arrangeHelp(program: Command): void {
  const headings = Object.values(SECTIONS).map((title) => `${title}:`);
  const sectionRank = (command: Command): number => headings.indexOf(command.helpGroup());
  const rank = (command: Command): number =>
    ORDER.includes(command.name()) ? ORDER.indexOf(command.name()) : ORDER.length;
  for (const command of program.commands) if (!command.helpGroup()) command.helpGroup(heading());
  // Commander lists sections in the order of their first commands.
  (program.commands as Command[]).sort((a, b) => sectionRank(a) - sectionRank(b) || rank(a) - rank(b));
  program.commandsGroup(heading()).helpCommand(true);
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
