import os from "node:os";
import type { Approval } from "@/lib/approvals/approval";
import { shown } from "@/lib/approvals/describe";
import { answerFor } from "@/lib/approvals/words";
import type { Asked } from "@/lib/commands/approvals";
import { Refusal } from "@/lib/commands/refusal";
import { readAction } from "@/lib/policy/read-action";
import { ADMIN } from "@/lib/seats/seat";
import { shellWord } from "@/lib/text/words";
import { type Attempt, filed, findOrRequest } from "@/server/approvals/redeem";
import { Context, type Handlers } from "./context";
import { until } from "./until";

export const approvalHandlers: Handlers<"ask"> = {
  async ask({ command: words, message, wait, timeout }, context) {
    const { session, actor, workspace } = context;
    if (actor.agent === ADMIN) throw new Refusal("usage", "ADMIN needs no approval. Run the command itself.");
    const command = (words.length > 1 ? words.map(shellWord) : words).join(" ").trim();
    if (!command) throw new Refusal("usage", "Name the command, as in `holdpoint ask -- git push`.");

    const action = { kind: "shell", command } as const;
    const ground = { worktree: session.worktree, cwd: session.cwd, home: os.homedir() };
    const reading = readAction(action, ground, workspace.settings);
    if (reading.colour === "green" || reading.colour === "yellow") {
      const text = `It is ${reading.colour}, and needs no approval.`;
      return { state: "not_needed", request: null, line: shown(command), expires: null, text };
    }

    const { request } = await locked(context, (now) => file({ action, reading, ground }, message, now));
    if (wait) await until(() => (filed(request, context).state === "pending" ? null : true), timeout, session);
    return locked(context, (now) => hear(filed(request, now), now));
  },
};

function locked<Result>(
  { session, actor }: Context,
  work: (now: Context) => Promise<Result> | Result,
): Promise<Result> {
  return session.project.write(async () => work(new Context(session, actor)));
}

/** A request that the hook filed has no reason, so the agent may add one. */
async function file(attempt: Attempt, why: string | undefined, context: Context): Promise<Approval> {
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
