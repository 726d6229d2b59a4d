import colors from "picocolors";
import { type CommandName, getCommand, type ResultOf } from "@/server/commands/table";
import { colouredFor, escaped, inert, printAside } from "@/server/system/terminal";

export function printResult<Name extends CommandName>(
  name: Name,
  result: ResultOf<Name>,
  json: boolean,
  input = {},
): void {
  const { text, failed, asJson = (value: unknown) => JSON.stringify(value, null, 2) } = getCommand(name);
  const output = json ? escaped(asJson(result)) : text(inert(result), input);
  if (output) console.log(colouredFor(process.stdout, output));
  if (failed?.(result)) process.exitCode = 1;
}

export function printSettingsNote(): void {
  const note = "An edit of holdpoint.yaml is waiting. It takes effect when ADMIN runs `holdpoint config accept`.";
  printAside(`${colors.yellow("note:")} ${note}`);
}
