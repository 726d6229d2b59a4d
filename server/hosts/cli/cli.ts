import { Command, CommanderError } from "commander";
import { toRefusal } from "@/lib/base/refusal";
import { code } from "@/lib/base/words";
import { version } from "@/package.json";
import { printRefusal } from "@/server/system/terminal";
import { arrangeHelp, nestedCommandsLike } from "./help";
import { addPackageCommands } from "./package-commands";
import { addProcessCommands } from "./process-commands";
import { withSharedOptions } from "./shared-options";
import { addTableCommands } from "./table-commands";
import { addTeamCommand } from "./team";

/** Every command, with its arguments and flags, or at least those that begin with a word. */
export function commandLine(word?: string): Command {
  const program = withSharedOptions(new Command("holdpoint"), "holdpoint prove")
    .description('See the evidence behind a coding agent\'s "done", then accept the work or send it back.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride();
  addProcessCommands(program);
  addTableCommands(program, word);
  addTeamCommand(program);
  addPackageCommands(program);
  arrangeHelp(program);
  return program;
}

export async function runCli(args: string[]): Promise<void> {
  // `holdpoint task list | head` closes the pipe early, which is no fault.
  process.stdout.on("error", () => process.exit());
  const json = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).includes("--json");
  const program = commandLine(
    args.some((arg) => /^(-h|--help)$/.test(arg)) ? undefined : firstWord(withDefaultCommand(args)),
  );
  const meant = nestedCommandsLike(firstWord(args) ?? "help", program);
  if (meant.length > 0) {
    const message = `unknown command '${firstWord(args)}'. Did you mean ${meant.map(code).join(" or ")}?`;
    return printRefusal({ code: "usage", message }, json);
  }
  try {
    await program.parseAsync(withDefaultCommand(args), { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) return printRefusal(toRefusal(error), json);
    // Commander has printed its message already.
    if (error.exitCode !== 0 && json)
      printRefusal({ code: "usage", message: error.message.replace(/^error: /, "") }, json);
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  }
}

/** Commander's own default command would take a mistyped command for a folder to serve. */
function withDefaultCommand(args: string[]): string[] {
  const first = firstWord(args);
  const isServe = first === undefined || (/^[-./~]/.test(first) && !/^(-h|--help|-V|--version)$/.test(first));
  return isServe ? ["serve", ...args] : args;
}

function firstWord(args: string[]): string | undefined {
  return args.find((arg, index) => arg !== "--json" && !arg.startsWith("-C") && args[index - 1] !== "-C");
}
