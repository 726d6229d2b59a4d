// Most sessions' tasks are never judged. Once the ledger says that one needs nobody, it is not read again unasked.
import { SYSTEM } from "@/lib/base/actor";
import { DAY_MS } from "@/lib/base/duration";
import { isDoubted } from "@/lib/evidence/verdict";
import { isHeld, isOver } from "@/lib/tasks/acceptance";
import { gatherTaskFacts, type TaskFacts } from "@/lib/tasks/task-facts";
import { readFates } from "@/server/commands/fates";
import { Context, type Session } from "@/server/context/context";

/** Each may cost a look at its evidence, while the agent waits. */
const MAX_AT_ONCE = 10;
/** An agent that was killed never says that it has left. */
const ABANDONED_AFTER_MS = DAY_MS;
/** Work that is gone from the folder may be in a stash. */
const DISCARDED_AFTER_MS = 7 * DAY_MS;

/** Retires the sessions' tasks whose work is on main with no fact against it, or was thrown away for good. */
export async function retireTasks(session: Session): Promise<void> {
  const { project } = session;
  const { envelopes, ledger, settings } = project.workspace;
  if (!settings.sessions) return;
  const left = envelopes
    .openTasks(ledger.retired)
    .filter(({ stage }) => stage === "active")
    .map((task) => gatherTaskFacts(task, project.workspace))
    .filter((task) => task.origin === "session" && isLeft(task) && !isOver(task) && !isHeld(task));
  if (left.length === 0) return;

  const observer = session.observer.again();
  await readFates({ project, observer }, { only: left.map(({ task }) => task.name) });
  const fateOf = ({ task }: TaskFacts): string | undefined => project.fates?.get(task.name);
  const isGone = (task: TaskFacts): boolean =>
    fateOf(task) === "reverted" || (fateOf(task) === "discarded" && quietMs(task) > DISCARDED_AFTER_MS);
  const retiring = left.filter(isGone);
  // The latest first, since a doubted one stays, and must not keep later ones from their turn.
  const landed = left.filter((task) => fateOf(task) === "landed").sort((a, b) => quietMs(a) - quietMs(b));
  for (const task of landed.slice(0, MAX_AT_ONCE)) {
    const { work, evidence } = await observer.assess(task, project.workspace);
    if (work.kind === "read" && !isDoubted(evidence.verdict)) retiring.push(task);
  }
  if (retiring.length === 0) return;

  const seen = new Map(retiring.map(({ task, entries }) => [task.name, entries.length]));
  await project.write(async () => {
    const unchanged = [...seen].filter(([name, length]) => project.workspace.ledger.about(name).length === length);
    new Context(session, SYSTEM).commit(unchanged.map(([task]) => ({ type: "task_left", task, retired: true })));
  });
}

function isLeft(task: TaskFacts): boolean {
  return task.periods.at(-1)?.to !== null || quietMs(task) > ABANDONED_AFTER_MS;
}

function quietMs({ entries }: TaskFacts): number {
  return Date.now() - Date.parse(entries.at(-1)?.at ?? "");
}
