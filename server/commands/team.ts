import { Refusal } from "@/lib/commands/refusal";
import { planOf } from "@/lib/team/plan";
import { teamOf } from "@/lib/team/settings";
import { teamStatusOf } from "@/lib/team/status";
import { isTeamRunning } from "@/server/team/presence";
import type { Context, Handlers } from "./context";

export const teamHandlers: Handlers<`team ${"status" | "pause" | "resume" | "retry"}`> = {
  "team status": (_input, { workspace, project }) => teamStatusOf(workspace, isTeamRunning(project.root)),
  "team pause": ({ seat }, context) => setPaused(seat, true, context),
  "team resume": ({ seat }, context) => setPaused(seat, false, context),

  "team retry"(input, context) {
    const { id, name } = context.dossier(input.task).task;
    const lifted = planOf(context.workspace).flatMap(({ seat, queue }) =>
      queue.filter(({ task, hold }) => task.name === name && hold?.why === "limit").map(({ task }) => ({ seat, task })),
    );
    if (lifted.length === 0)
      throw new Refusal("not_found", `No limit holds ${id} up. \`holdpoint team status\` shows what it waits for.`);
    context.commit(lifted.map(({ seat }) => ({ type: "limit_lifted", seat, task: name })));
    return { lifted };
  },
};

function setPaused(seat: string, paused: boolean, context: Context): { seat: string } {
  const { settings, ledger } = context.workspace;
  const seats = Object.keys(teamOf(settings).seats);
  if (!seats.includes(seat)) {
    const next = seats.length > 0 ? `It has ${seats.join(", ")}.` : "`holdpoint team status` shows how to set one up.";
    throw new Refusal("not_found", `The team has no seat ${seat}. ${next}`);
  }
  if (ledger.roster.paused.has(seat) !== paused)
    context.commit([{ type: paused ? "seat_paused" : "seat_resumed", seat }]);
  return { seat };
}
