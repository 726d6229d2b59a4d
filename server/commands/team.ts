import { Refusal } from "@/lib/base/refusal";
import { configuredTeam } from "@/lib/settings/team";
import { planTeam } from "@/lib/team/plan";
import { getTeamStatus } from "@/lib/team/status";
import type { Context } from "@/server/context/context";
import { isTeamRunning } from "@/server/store/team-lock";
import type { Handlers } from "./define";

export const teamHandlers: Handlers<`team ${"status" | "pause" | "resume" | "retry"}`> = {
  "team status": (_input, { workspace, project }) => getTeamStatus(workspace, isTeamRunning(project.root)),
  "team pause": ({ seat }, context) => setPaused(seat, true, context),
  "team resume": ({ seat }, context) => setPaused(seat, false, context),

  "team retry"(input, context) {
    const { id, name } = context.taskFacts(input.task).task;
    const lifted = planTeam(context.workspace).flatMap(({ seat, queue }) =>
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
  const seats = Object.keys(configuredTeam(settings).seats);
  if (!seats.includes(seat)) {
    const next = seats.length > 0 ? `It has ${seats.join(", ")}.` : "`holdpoint team status` shows how to set one up.";
    throw new Refusal("not_found", `The team has no seat ${seat}. ${next}`);
  }
  if (ledger.turnLog.paused.has(seat) !== paused)
    context.commit([{ type: paused ? "seat_paused" : "seat_resumed", seat }]);
  return { seat };
}
