import * as z from "zod";
import { ADMIN } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { shellWord } from "@/lib/base/words";
import type { Approval } from "@/lib/guard/approvals/approval";
import { shown } from "@/lib/guard/approvals/describe";
import { answerFor } from "@/lib/guard/approvals/words";
import { indented, paragraphs } from "@/server/commands/text/layout";
import { Context } from "@/server/context/context";
import { assess } from "@/server/guard/assess";
import { filed, findOrRequest, type GuardedAction } from "@/server/guard/redeem";
import { loadGuardState } from "@/server/guard/state";
import { defineCommand } from "./define";
import { textField } from "./fields";
import { until } from "./until";

interface Asked {
  /** `not_needed` is for a command that is green or yellow. */
  state: Approval["state"] | "not_needed";
  request: string | null;
  /** The command line that the answer is about, with its secrets masked. */
  line: string;
  expires: string | null;
  /** The answer, and what to do next. */
  text: string;
}

export const approvalCommands = {
  ask: defineCommand({
    summary: "Ask ADMIN to approve a red command before you run it, or learn the answer. Exits 1 unless you may run it",
    example: 'holdpoint ask -m "The fix is reviewed" --wait -- git push origin main',
    section: "share",
    access: "seated",
    writes: true,
    long: true,
    input: z.strictObject({
      command: z.array(textField).min(1).max(1000).describe("its words, or the whole shell line as one word"),
      message: z.string().trim().max(2000).optional().describe("why you need it"),
      wait: z.boolean().default(false).describe("wait for the answer"),
      timeout: z.number().min(0).max(3600).default(50).describe("seconds to wait, 50 if left out"),
    }),
    positional: ["command"],
    mcp: {
      description: "Ask ADMIN to approve a red shell command, such as a push, or learn the answer. It runs nothing",
    },
    async run({ command: words, message, wait, timeout }, context): Promise<Asked> {
      const { session, actor } = context;
      if (actor.agent === ADMIN) throw new Refusal("usage", "ADMIN needs no approval. Run the command itself.");
      const command = (words.length > 1 ? words.map(shellWord) : words).join(" ").trim();
      if (!command) throw new Refusal("usage", "Name the command, as in `holdpoint ask -- git push`.");

      const action = { kind: "shell", command } as const;
      const { root } = session.project;
      const { worktree, cwd } = session;
      const proposal = { action, agent: actor.agent, tool: null, cwd };
      const { reading, folders } = await assess(proposal, { root, worktree, cwd }, await loadGuardState(root));
      if (reading.colour === "green" || reading.colour === "yellow") {
        const text = `It is ${reading.colour}, and needs no approval.`;
        return { state: "not_needed", request: null, line: shown(command), expires: null, text };
      }

      const { request } = await locked(context, (now) => file({ action, reading, folders }, message, now));
      if (wait) await until(() => (filed(request, context).state === "pending" ? null : true), timeout, session);
      return locked(context, (now) => hear(filed(request, now), now));
    },
    text: ({ line, text }) => paragraphs(indented(line), text),
    failed: ({ state }) => state !== "approved" && state !== "not_needed",
  }),
};

function locked<Result>(
  { session, actor }: Context,
  work: (now: Context) => Promise<Result> | Result,
): Promise<Result> {
  return session.project.write(async () => work(new Context(session, actor)));
}

/** A request that the hook filed has no reason, so the agent may add one. */
async function file(attempt: GuardedAction, why: string | undefined, context: Context): Promise<Approval> {
  const message = why ? shown(why) : null;
  const approval = await findOrRequest(attempt, message, context);
  const { request, line, state } = approval;
  if (state === "pending" && message && message !== approval.message)
    context.commit([{ type: "approval_explained", request, line, message }]);
  return approval;
}

function hear(approval: Approval, context: Context): Asked {
  const { state, request, line, expires, heard } = approval;
  if (state === "denied" && !heard) context.commit([{ type: "denial_heard", request, line }]);
  return { state, request, line, expires, text: answerFor(approval) };
}
