import { Refusal } from "@/lib/base/refusal";
import { COMMANDS, type CommandName, isCommandName } from "@/lib/commands/table";
import type { EntryOf } from "@/lib/ledger/entry";
import type { Context } from "@/server/context/context";
import { actionHandlers } from "./actions";
import { activityHandlers } from "./activity";
import { approvalHandlers } from "./approvals";
import { checkHandlers } from "./checks";
import { configHandlers } from "./config";
import { connectionHandlers } from "./connections";
import type { Handlers } from "./define";
import { diffHandlers } from "./diffs";
import { doctorHandlers } from "./doctor";
import { handoffHandlers } from "./handoffs";
import { importHandlers } from "./import";
import { initHandlers } from "./init";
import { insightHandlers } from "./insights";
import { issueHandlers } from "./issues";
import { judgmentHandlers } from "./judgments";
import { leaseHandlers } from "./leases";
import { packageHandlers } from "./packages";
import { policyHandlers } from "./policy";
import { profileHandlers } from "./profile";
import { pruneHandlers } from "./prune";
import { queryHandlers } from "./queries";
import { replayHandlers } from "./replay";
import { reportHandlers } from "./report";
import { answerHandlers } from "./requests";
import { ruleHandlers } from "./rules";
import { searchHandlers } from "./search";
import { seatHandlers } from "./seats";
import { statusHandlers } from "./status";
import { taskHandlers } from "./tasks";
import { teamHandlers } from "./team";
import { triageHandlers } from "./triage";
import { waitHandlers } from "./wait";

/** Reached only through `runCommand`, which has validated and authorized the call. */
export const HANDLERS: Handlers<CommandName> = {
  ...actionHandlers,
  ...activityHandlers,
  ...answerHandlers(runRequested),
  ...approvalHandlers,
  ...checkHandlers,
  ...configHandlers,
  ...connectionHandlers,
  ...diffHandlers,
  ...doctorHandlers,
  ...handoffHandlers,
  ...importHandlers,
  ...initHandlers,
  ...insightHandlers,
  ...issueHandlers,
  ...judgmentHandlers,
  ...leaseHandlers,
  ...packageHandlers,
  ...policyHandlers,
  ...profileHandlers,
  ...pruneHandlers,
  ...queryHandlers,
  ...replayHandlers,
  ...reportHandlers,
  ...ruleHandlers,
  ...searchHandlers,
  ...seatHandlers,
  ...statusHandlers,
  ...taskHandlers,
  ...teamHandlers,
  ...triageHandlers,
  ...waitHandlers,
};

async function runRequested({ command, input, line }: EntryOf<"request">, context: Context): Promise<void> {
  if (!isCommandName(command) || !COMMANDS[command].requestable)
    throw new Refusal("usage", `${line} cannot be requested.`);
  await HANDLERS[command](COMMANDS[command].input.parse(input) as never, context);
}
