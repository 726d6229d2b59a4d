import { type Command, Option } from "commander";
import * as z from "zod";
import type { Command as Definition } from "@/server/commands/define";
import { runCommand } from "@/server/commands/run";
import { COMMAND_NAMES, type CommandName, getCommand } from "@/server/commands/table";
import type { Session } from "@/server/context/context";
import { sessionIn } from "@/server/context/session";
import { colouredFor, onlyColours } from "@/server/system/terminal";
import { dialogueFor } from "./dialogues";
import { followActivity } from "./follow";
import { heading } from "./help";
import { printResult, printSettingsNote } from "./output";
import { withProgress } from "./progress";
import { readSharedOptions, withSharedOptions } from "./shared-options";

const SHORT_FLAGS: Record<string, string> = { message: "-m", yes: "-y" };

/** One input field, as the command line takes it. */
interface Field {
  key: string;
  type: unknown;
  description: string;
  required: boolean;
}

/** Gives the command line the table's commands that begin with a word or, if it knows no such word, all. Each costs time to add. */
export function addTableCommands(program: Command, word?: string): void {
  const listed = COMMAND_NAMES.filter((name) => !getCommand(name).unlisted);
  const wanted = listed.filter((name) => name.split(" ", 1)[0] === word);
  const isKnown = wanted.length > 0 || program.commands.some((command) => command.name() === word);
  for (const name of isKnown ? wanted : listed) addCommand(program, name);
}

function addCommand(program: Command, name: CommandName): void {
  const spec = getCommand(name);
  const [first = name, second] = name.split(" ");
  const command = (
    second
      ? commandGroup(program, first, spec).command(second)
      : program.command(first).helpGroup(heading(spec.section))
  ).description(spec.summary);
  const fields = inputFields(spec);
  const positional = (spec.positional ?? []).flatMap((key) => fields.filter((field) => field.key === key));
  const flags = fields
    .filter((field) => !positional.includes(field))
    .map((field) => ({ field, option: toOption(field) }));
  for (const { key, type, required, description } of positional) {
    const word = type === "array" ? `${key}...` : key;
    command.argument(required ? `<${word}>` : `[${word}]`, description);
  }
  for (const { option } of flags) command.addOption(option);
  if (name === "activity") command.option("-f, --follow", "keep printing new events");

  withSharedOptions(command, spec.example, spec.details).action(async () => {
    const given = command.opts();
    const input: Record<string, unknown> = Object.fromEntries([
      ...positional.map(({ key }, index) => [key, command.processedArgs[index]]),
      ...flags.map(({ field, option }) => {
        const value: unknown = given[option.attributeName()];
        return [field.key, option.negate ? value === false : value];
      }),
    ]);
    const { folder, json } = readSharedOptions(command);
    const session = sessionIn(folder);
    if (given.follow) return followActivity(input, session, json);
    try {
      const dialogue = dialogueFor(name, input, json);
      if (dialogue) return await dialogue(input, session);
      const runner = spec.long ? withLiveOutput(session, json) : session;
      const result = await withProgress(
        spec.progress ?? "Working",
        (onProgress) => runCommand(name, input, { ...runner, onProgress }),
        { cleansUp: spec.long, logsSteps: spec.long && !json },
      );
      printResult(name, result, json, input);
    } finally {
      if (session.project.configuration.waiting && name !== "doctor" && first !== "config") printSettingsNote();
    }
  });
}

/** A long command shows its output as it comes, and Ctrl-C lets it clean up. */
function withLiveOutput(session: Session, json: boolean): Session {
  const cancel = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => cancel.abort());
  const stream = json ? process.stderr : process.stdout;
  const onOutput = (text: string): boolean => stream.write(colouredFor(stream, onlyColours(text)));
  return { ...session, signal: cancel.signal, onOutput };
}

function commandGroup(
  program: Command,
  name: string,
  { group = "", section, example }: Pick<Definition, "group" | "section" | "example">,
): Command {
  const known = program.commands.find((command) => command.name() === name);
  return known ?? withSharedOptions(program.command(name).description(group).helpGroup(heading(section)), example);
}

function inputFields({ input }: Pick<Definition, "input">): Field[] {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
  return Object.entries(properties).flatMap(([key, schema]) =>
    typeof schema === "object"
      ? [{ key, type: schema.type, description: schema.description ?? "", required: required.includes(key) }]
      : [],
  );
}

function toOption({ key, type, description, required }: Field): Option {
  const long = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const flags = SHORT_FLAGS[key] ? `${SHORT_FLAGS[key]}, ${long}` : long;
  if (type === "boolean") return new Option(flags, description);
  if (type === "array") {
    const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
    return new Option(`${flags} <value>`, `${description}; may be repeated`).argParser(collect);
  }
  const isNumber = type === "integer" || type === "number";
  const option = new Option(`${flags} ${isNumber ? "<number>" : "<text>"}`, description).makeOptionMandatory(required);
  return isNumber ? option.argParser(Number) : option;
}
