import { type Command, Help } from "commander";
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

/** The help leads with these. Of the others it gives only the names. */
const DAILY = ["serve", "prove", "status", "accept", "block", "land"];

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
  program.configureHelp({ ...program.configureHelp(), formatHelp: formatOverview });
}

/** To the terminal's width, or to 80 columns in a pipe. */
export function wrapHelp(text: string): string {
  return new Help().boxWrap(text, process.stdout.columns || 80);
}

function formatOverview(program: Command, help: Help): string {
  const commands = help.visibleCommands(program);
  const daily = DAILY.flatMap((name) => commands.filter((command) => command.name() === name));
  const others = commands.filter((command) => !daily.includes(command));
  const namesUnder = (section: Section): string[] =>
    others.filter((command) => command.helpGroup() === heading(section)).map((command) => command.name());
  const list = (title: string, rows: [term: string, text: string][]): string => {
    const width = Math.max(...rows.map(([term]) => term.length));
    return [colors.bold(title), ...rows.map(([term, text]) => help.formatItem(term, width, text, help))].join("\n");
  };
  return `${[
    `${colors.bold("Usage:")} ${help.commandUsage(program)}`,
    wrapHelp(program.description()),
    list(
      "Every day:",
      daily.map((command) => [command.name(), command.description()]),
    ),
    list(
      "The rest (`holdpoint COMMAND --help` explains each):",
      (Object.keys(SECTIONS) as Section[]).map((section) => [SECTIONS[section], namesUnder(section).join(", ")]),
    ),
    list(
      "Options:",
      help.visibleOptions(program).map(({ flags, description }) => [flags, description]),
    ),
  ].join("\n\n")}\n`;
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
