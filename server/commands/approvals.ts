import os from "node:os";
import { ADMIN } from "@/lib/base/actor";
import { Refusal } from "@/lib/base/refusal";
import { shellWord } from "@/lib/base/words";
import type { Asked } from "@/lib/commands/approvals";
import type { Approval } from "@/lib/guard/approvals/approval";
import { shown } from "@/lib/guard/approvals/describe";
import { answerFor } from "@/lib/guard/approvals/words";
import { readAction } from "@/lib/guard/policy/read-action";
import { Context } from "@/server/context/context";
import { type GuardedAction, filed, findOrRequest } from "@/server/guard/redeem";
import type { Handlers } from "./define";
import { until } from "./until";

export const approvalHandlers: Handlers<"ask"> = {
  async ask({ command: words, message, wait, timeout }, context) {
    const { session, actor, workspace } = context;
    if (actor.agent === ADMIN) throw new Refusal("usage", "ADMIN needs no approval. Run the command itself.");
    const command = (words.length > 1 ? words.map(shellWord) : words).join(" ").trim();
    if (!command) throw new Refusal("usage", "Name the command, as in `holdpoint ask -- git push`.");

    const action = { kind: "shell", command } as const;
    const folders = { worktree: session.worktree, cwd: session.cwd, home: os.homedir() };
    const reading = readAction(action, folders, workspace.settings);
    if (reading.colour === "green" || reading.colour === "yellow") {
      const text = `It is ${reading.colour}, and needs no approval.`;
      return { state: "not_needed", request: null, line: shown(command), expires: null, text };
    }

    const { request } = await locked(context, (now) => file({ action, reading, folders }, message, now));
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
