import { listSeats } from "@/lib/seats/list-seats";
import type { Seats } from "@/lib/seats/seat";
import { gatherTaskFacts } from "@/lib/tasks/task-facts";
import { withBoardChecks } from "@/lib/views/tasks/board-checks";
import { toUnrevisedCard } from "@/lib/views/tasks/card";
import type { TaskCard } from "@/lib/views/tasks/views";
import type { Context } from "@/server/context/context";

/** Cards with their evidence, as the board shows them. Asking git is slow, so callers choose the tasks. */
async function assessCards(paths: Iterable<string>, { workspace, observer }: Context): Promise<TaskCard[]> {
  const cards: TaskCard[] = [];
  for (const path of paths) {
    const envelope = workspace.envelopes.at(path);
    if (envelope?.type !== "TASK") continue;
    const taskFacts = gatherTaskFacts(envelope, workspace);
    cards.push(toUnrevisedCard(taskFacts, (await observer.assess(taskFacts, workspace)).evidence, workspace));
  }
  return cards;
}

/** The seats, whose checks are those of their holders' open tasks. */
export async function listBoardSeats(context: Context): Promise<Seats> {
  const { workspace } = context;
  const seats = listSeats(workspace);
  const holders = new Set(seats.seats.flatMap(({ holder }) => holder ?? []));
  const held = workspace.envelopes
    .openTasks(workspace.ledger.retired)
    .filter(({ stage }) => stage === "active" || stage === "review")
    .map((task) => toUnrevisedCard(gatherTaskFacts(task, workspace), null, workspace))
    .flatMap(({ claimant, path }) => (claimant && holders.has(claimant) ? [path] : []));
  return withBoardChecks(seats, await assessCards(held, context));
}
