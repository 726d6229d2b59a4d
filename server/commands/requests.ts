import { randomUUID } from "node:crypto";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { shellWord } from "@/lib/base/words";
import { APPROVAL_MINUTES } from "@/lib/guard/approvals/words";
import type { EntryOf } from "@/lib/ledger/entry";
import { resolveActor } from "@/lib/seats/access";
import { type Answered, renderSeats } from "@/server/commands/text/seats";
import { Context, type Session } from "@/server/context/context";
import { grant, refuse } from "@/server/guard/answer";
import { filed } from "@/server/guard/redeem";
import { listBoardSeats } from "./board";
import { type Command, defineCommand } from "./define";

const answer = { access: "admin", writes: true, positional: ["request"] } as const;

const request = z.string().trim().toLowerCase().describe("its id, from `holdpoint status`");

/** One pair of commands answers both kinds of request: for a red action, and for an ADMIN command, which `run` runs. */
export function answerCommands(run: (request: EntryOf<"request">, context: Context) => Promise<void>) {
  return {
    approve: defineCommand({
      ...answer,
      summary: "Let an agent take a red action once, or run as ADMIN a command that was typed in an agent's shell",
      details: [
        "An approval covers the exact text, by the same agent in the same folder, and is spent even if the command " +
          "fails. It does not cover the repository's state: `git push` sends whatever is committed when it runs.",
        "--always adds a yellow rule to `autonomy` in holdpoint.yaml. It is refused for a red action, and for a " +
          "command that holds a secret.",
      ],
      example: "holdpoint approve 3f9c2a1b",
      section: "decide",
      input: z.strictObject({
        request,
        always: z.boolean().default(false).describe("allow an unclassified action from now on, by a standing rule"),
        minutes: z
          .number()
          .positive()
          .max(1440)
          .optional()
          .describe(`how long it lasts, ${APPROVAL_MINUTES} if left out`),
      }),
      async run(input, context): Promise<Answered> {
        const open = context.workspace.ledger.requests.get(input.request);
        if (open && input.always) throw new Refusal("usage", "An ADMIN command is approved once. Leave out --always.");
        if (open) await run(open, context);
        else grant(filed(input.request, context), input, context);
        return open ? close(open, true, context) : answered(input.request, context);
      },
      text: renderSeats,
    }),

    deny: defineCommand({
      ...answer,
      summary: "Refuse a request, or take back an approval that has not been used",
      example: 'holdpoint deny 3f9c2a1b -m "Wait for the review"',
      section: "decide",
      input: z.strictObject({
        request,
        message: z.string().trim().max(2000).optional().describe("the reason, which the agent is told at its next try"),
      }),
      run(input, context): Promise<Answered> {
        const open = context.workspace.ledger.requests.get(input.request);
        if (open) return close(open, false, context);
        refuse(filed(input.request, context), input, context);
        return answered(input.request, context);
      },
      text: renderSeats,
    }),
  };
}

/** Turns an ADMIN command that an agent's shell sent into a request that ADMIN can grant in one click. */
export async function fileRequest(
  command: string,
  given: Record<string, unknown>,
  spec: Pick<Command, "positional">,
  session: Session,
): Promise<Refusal> {
  const { project, caller } = session;
  // ADMIN grants the edit that was there at the asking, and no later one.
  const input = command === "config accept" ? { seen: project.configuration.waiting?.digest ?? "none" } : given;
  const words = Object.entries(given).flatMap(([key, value]) => {
    if (typeof value === "string" && spec.positional?.includes(key)) return [shellWord(value)];
    return value === true ? [`--${key}`] : [];
  });
  const line = ["holdpoint", command, ...words].join(" ");
  const request = await project.write(async () => {
    const actor = resolveActor(caller, project.workspace);
    const isSame = (open: EntryOf<"request">): boolean =>
      open.by.agent === actor.agent && JSON.stringify([open.command, open.input]) === JSON.stringify([command, input]);
    const known = [...project.workspace.ledger.requests.values()].find(isSame)?.request;
    const id = known ?? randomUUID().slice(0, 8);
    if (!known) new Context(session, actor).commit([{ type: "request", request: id, command, input, line }]);
    return id;
  });
  return new Refusal(
    "not_admin",
    `Only ADMIN, the person, may do this, and this is an agent's shell. It now waits for them on the dashboard, or for \`holdpoint approve ${request}\` in their own terminal.`,
  );
}

function close({ request, line }: EntryOf<"request">, approved: boolean, context: Context): Promise<Answered> {
  context.commit([{ type: "request_answered", request, line, approved }]);
  return listBoardSeats(context);
}

async function answered(request: string, context: Context): Promise<Answered> {
  return { ...(await listBoardSeats(context)), approval: filed(request, context) };
}
