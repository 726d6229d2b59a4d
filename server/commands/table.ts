import type * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import type { EntryOf } from "@/lib/ledger/entry";
import type { Context } from "@/server/context/context";
import { actionCommands } from "./actions";
import { activityCommands } from "./activity";
import { adoptCommands } from "./adopt";
import { approvalCommands } from "./approvals";
import { checkCommands } from "./checks";
import { classifyCommands } from "./classify";
import { configCommands } from "./config";
import { connectionCommands } from "./connections";
import type { Command } from "./define";
import { diffCommands } from "./diffs";
import { doctorCommands } from "./doctor";
import { evidenceCommands } from "./evidence";
import { handoffCommands } from "./handoffs";
import { importCommands } from "./import";
import { initCommands } from "./init";
import { insightCommands } from "./insights";
import { issueCommands } from "./issues";
import { judgmentCommands } from "./judgments";
import { landCommands } from "./land";
import { leaseCommands } from "./leases";
import { packageCommands } from "./packages";
import { profileCommands } from "./profile";
import { proveCommands } from "./prove";
import { pruneCommands } from "./prune";
import { replayCommands } from "./replay";
import { reportCommands } from "./report";
import { answerCommands } from "./requests";
import { ruleCommands } from "./rules";
import { scanCommands } from "./scan";
import { searchCommands } from "./search";
import { seatCommands } from "./seats";
import { statusCommands } from "./status";
import { taskFormCommands } from "./task-form";
import { taskCommands } from "./tasks";
import { teamCommands } from "./team";
import { triageCommands } from "./triage";
import { waitCommands } from "./wait";

/** Every command. The command line, MCP, the page's socket and the manual's tables are made from this list. */
export const COMMANDS = {
  ...proveCommands,
  ...initCommands,
  ...configCommands,
  ...activityCommands,
  ...doctorCommands,
  ...taskCommands,
  ...adoptCommands,
  ...reportCommands,
  ...issueCommands,
  ...evidenceCommands,
  ...checkCommands,
  ...diffCommands,
  ...judgmentCommands,
  ...landCommands,
  ...seatCommands,
  ...answerCommands(runRequested),
  ...packageCommands,
  ...replayCommands,
  ...connectionCommands,
  ...waitCommands,
  ...importCommands,
  ...pruneCommands,
  ...insightCommands,
  ...actionCommands,
  ...approvalCommands,
  ...leaseCommands,
  ...handoffCommands,
  ...scanCommands,
  ...triageCommands,
  ...ruleCommands,
  ...classifyCommands,
  ...profileCommands,
  ...searchCommands,
  ...taskFormCommands,
  ...statusCommands,
  ...teamCommands,
};

export type CommandName = keyof typeof COMMANDS;
export type InputOf<Name extends CommandName> = z.input<(typeof COMMANDS)[Name]["input"]>;
export type ResultOf<Name extends CommandName> = Awaited<ReturnType<(typeof COMMANDS)[Name]["run"]>>;

export function isCommandName(name: string): name is CommandName {
  return Object.hasOwn(COMMANDS, name);
}

export const COMMAND_NAMES = Object.keys(COMMANDS).filter(isCommandName);

/** For code that treats all commands alike. */
export function getCommand<Name extends CommandName>(name: Name): Command<z.ZodObject, ResultOf<Name>> {
  return COMMANDS[name] as unknown as Command<z.ZodObject, ResultOf<Name>>;
}

async function runRequested({ command, input, line }: EntryOf<"request">, context: Context): Promise<void> {
  const requested = isCommandName(command) ? getCommand(command) : undefined;
  if (!requested?.requestable) throw new Refusal("usage", `${line} cannot be requested.`);
  await requested.run(requested.input.parse(input), context);
}
