import { type Command, Option } from "commander";
import * as z from "zod";
import type { CommandSpec } from "@/lib/commands/define";
import { COMMANDS, type CommandName, isCommandName } from "@/lib/commands/table";
import { runCommand } from "@/server/commands/run";
import type { Session } from "@/server/context/context";
import { sessionIn } from "@/server/context/session";
import { dialogueFor } from "./dialogues";
import { followActivity } from "./follow";
import { colouredFor, onlyColours, printResult, printSettingsNote } from "./output";
import { withProgress } from "./progress";
import { readSharedOptions, withSharedOptions } from "./shared-options";

const GROUPS: Record<string, string> = {
  task: "Dispatch, claim and look at tasks",
  issue: "Raise, list and close issues",
  seat: "See and change who holds which seat",
  lease: "Hold paths or an outside resource for yourself",
  counter: "Claim the next number of a shared sequence",
  handoff: "Pass work to a peer, and follow the threads",
  rules: "Keep every agent's entry file equal to the canonical rules",
  profile: "Let judgments authorize moves in an FCoP 4 workspace",
  team: "Start each seat's agent when there is work for it",
  config: "Settings in holdpoint.yaml",
};

const DOING: Partial<Record<CommandName, string>> = {
  check: "Running the checks",
  wait: "Waiting",
  import: "Importing",
  evidence: "Gathering the evidence",
  doctor: "Examining the workspace",
};

const SHORT_FLAGS: Record<string, string> = { message: "-m", yes: "-y" };

/** One input field, as the command line takes it. */
interface Field {
  key: string;
  type: unknown;
  description: string;
  required: boolean;
}

/** Gives the command line every entry of the command table. */
export function addTableCommands(program: Command): void {
  for (const name of Object.keys(COMMANDS).filter(isCommandName))
    if (!COMMANDS[name].unlisted) addCommand(program, name);
}

function addCommand(program: Command, name: CommandName): void {
  const spec = COMMANDS[name] as CommandSpec;
  const [first = name, second] = name.split(" ");
  const command = (
    second ? commandGroup(program, first, spec.example).command(second) : program.command(first)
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

  withSharedOptions(command, spec.example).action(async () => {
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
      const doing = DOING[name] ?? "Working";
      printResult(name, await withProgress(doing, () => runCommand(name, input, runner), spec.long), json);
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

function commandGroup(program: Command, name: string, example: string): Command {
  const known = program.commands.find((command) => command.name() === name);
  return known ?? withSharedOptions(program.command(name).description(GROUPS[name] ?? ""), example);
}

function inputFields({ input }: CommandSpec): Field[] {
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
