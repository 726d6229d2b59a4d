import type * as z from "zod";
import { approvalCommands } from "./approvals";
import { connectionCommands } from "./connections";
import { evidenceCommands } from "./evidence";
import { handoffCommands } from "./handoffs";
import { importCommands } from "./import";
import { insightCommands } from "./insights";
import { judgmentCommands } from "./judgments";
import { leaseCommands } from "./leases";
import { packageCommands } from "./packages";
import { policyCommands } from "./policy";
import { profileCommands } from "./profile";
import { pruneCommands } from "./prune";
import { replayCommands } from "./replay";
import { ruleCommands } from "./rules";
import { searchCommands } from "./search";
import { seatCommands } from "./seats";
import { statusCommands } from "./status";
import { taskCommands } from "./tasks";
import { teamCommands } from "./team";
import { triageCommands } from "./triage";
import { waitCommands } from "./wait";
import { workspaceCommands } from "./workspace";

/** Every command, defined once. The CLI and the dashboard are adapters over this table. */
export const COMMANDS = {
  ...workspaceCommands,
  ...taskCommands,
  ...evidenceCommands,
  ...judgmentCommands,
  ...seatCommands,
  ...packageCommands,
  ...replayCommands,
  ...connectionCommands,
  ...waitCommands,
  ...importCommands,
  ...pruneCommands,
  ...insightCommands,
  ...approvalCommands,
  ...leaseCommands,
  ...handoffCommands,
  ...triageCommands,
  ...ruleCommands,
  ...policyCommands,
  ...profileCommands,
  ...searchCommands,
  ...statusCommands,
  ...teamCommands,
};

export type CommandName = keyof typeof COMMANDS;
export type InputOf<Name extends CommandName> = z.input<(typeof COMMANDS)[Name]["input"]>;
export type ParsedInputOf<Name extends CommandName> = z.output<(typeof COMMANDS)[Name]["input"]>;
export type ResultOf<Name extends CommandName> = NonNullable<(typeof COMMANDS)[Name]["result"]>;

export function isCommandName(name: string): name is CommandName {
  return Object.hasOwn(COMMANDS, name);
}
