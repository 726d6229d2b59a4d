import * as z from "zod";
import { Refusal } from "@/lib/commands/refusal";
import { COMMANDS, type CommandName } from "@/lib/commands/table";
import { faultsOf } from "@/lib/text/invalid";

export interface Tool {
  description: string;
  input: z.ZodObject;
  readOnly: boolean;
  /** The entry of the command table that does the work. */
  route(given: unknown): { command: CommandName; input: unknown };
}

function toolFor(command: CommandName, description: string = COMMANDS[command].summary): Tool {
  const { input, writes } = COMMANDS[command];
  return { description, input, readOnly: !writes, route: (given) => ({ command, input: given }) };
}

const verdict = COMMANDS.release.input.extend({
  action: z.enum(["block", "release", "accept", "escalate"]),
  seen: z.string().min(1).max(4000).describe("the digest that the evidence tool gave you"),
});

const judge: Tool = {
  description:
    "As PM, decide on another's task, after reading its evidence. block: the same task goes on (give a reason). " +
    "release: on to review. accept: done. escalate: ADMIN decides",
  input: verdict,
  readOnly: false,
  route(given) {
    const { data, error } = verdict.safeParse(given);
    if (error) throw new Refusal("usage", faultsOf(error));
    const { action, ...input } = data;
    return { command: action, input };
  },
};

/** Enough to play PM, DEV and QA. Every tool costs the agent's context, so the rest stay on the command line. */
export const TOOLS = new Map<string, Tool>(
  Object.entries({
    whoami: toolFor("whoami", "Show your seat, or that you hold none, and your task"),
    seat_declare: toolFor("seat declare"),
    seat_vacate: toolFor("seat vacate", "Leave your seat, or take back a declaration. You need nobody's leave"),
    task_list: toolFor("task list"),
    task_brief: toolFor("task brief", "Read a task: its text, its contract, what is missing and the last judgment"),
    task_claim: toolFor("task claim"),
    task_new: toolFor("task new"),
    task_start: toolFor("task start"),
    report: toolFor("report"),
    issue_new: toolFor("issue new"),
    check: toolFor("check", "Run a task's checks and record their true results. A verifier sets fresh"),
    evidence: toolFor("evidence", "Show what the facts say about a task: each row is met, failed or unknown"),
    judge,
    wait: toolFor("wait", "Wait for your next task, a judgment of your work or, as PM, a claim to judge"),
  }),
);
