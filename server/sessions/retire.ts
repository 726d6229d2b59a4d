// Most sessions' tasks are never judged. Once the ledger says that one needs nobody, it is not read again unasked.
import { SYSTEM } from "@/lib/base/actor";
import { DAY_MS } from "@/lib/base/duration";
import { type EvidenceRow, openQuestions } from "@/lib/evidence/rows/row";
import type { EntryOf, LedgerFact } from "@/lib/ledger/entry";
import { isHeld, isOver } from "@/lib/tasks/acceptance";
import { gatherTaskFacts, type TaskFacts } from "@/lib/tasks/task-facts";
import type { Fate } from "@/lib/tasks/workspace";
import { readFates } from "@/server/commands/fates";
import { Context, type Session } from "@/server/context/context";

/** Each may cost a look at its evidence, while the agent waits. */
const MAX_AT_ONCE = 10;
/** An agent that was killed never says that it has left. */
const ABANDONED_AFTER_MS = DAY_MS;
/** Work that is gone from the folder may be in a stash. */
const DISCARDED_AFTER_MS = DAY_MS;

type Ending = NonNullable<EntryOf<"task_left">["retired"]>;

/**
 * Retires the sessions' tasks whose work is on main or thrown away. One with a fact against it stays, even if it is
 * gone, since a revert or a stash can bring it back with no word to the ledger.
 */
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
  // The latest first, since a doubted one stays, and must not keep later ones from their turn.
  const ended = left
    .sort((a, b) => quietMs(a) - quietMs(b))
    .flatMap((task) => {
      const ending = endingOf(task, project.fates?.get(task.task.name));
      return ending ? { task, ending, entries: task.entries.length } : [];
    });
  const retiring: typeof ended = [];
  for (const each of ended.slice(0, MAX_AT_ONCE)) {
    const { work, rowsNow } = await observer.assess(each.task, project.workspace);
    if (work.kind === "read" && !rowsNow.some(speaksAgainst)) retiring.push(each);
  }
  if (retiring.length === 0) return;

  await project.write(async () => {
    const facts = retiring
      .filter(({ task, entries }) => project.workspace.ledger.about(task.task.name).length === entries)
      .map(({ task, ending }): LedgerFact => ({ type: "task_left", task: task.task.name, retired: ending }));
    new Context(session, SYSTEM).commit(facts);
  });
}

function endingOf(task: TaskFacts, fate: Fate | undefined): Ending | null {
  if (fate === "landed") return fate;
  // Work is often thrown away because it failed. Its evidence need not be read at every turn's end to see that.
  if (!fate || fate === "absent" || task.entries.some(({ type }) => type === "pushed_back")) return null;
  return fate === "reverted" || quietMs(task) > DISCARDED_AFTER_MS ? fate : null;
}

/** Not the verdict, since an unknown one may hide a question. A turn that was cut short merely lacks its report. */
function speaksAgainst(row: EvidenceRow): boolean {
  return (row.state === "failed" && row.fact !== "report") || openQuestions([row]).length > 0;
}

function isLeft(task: TaskFacts): boolean {
  return task.periods.at(-1)?.to !== null || quietMs(task) > ABANDONED_AFTER_MS;
}

function quietMs({ entries }: TaskFacts): number {
  return Date.now() - Date.parse(entries.at(-1)?.at ?? "");
}
