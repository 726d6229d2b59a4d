import { SYSTEM } from "@/lib/base/actor";
import { code, errorMessage, shortHash } from "@/lib/base/words";
import type { EntryOf, LedgerFact } from "@/lib/ledger/entry";
import { isPerson, resolveActor } from "@/lib/seats/access";
import { findTaskFacts } from "@/lib/tasks/task-facts";
import { Context, type Session } from "@/server/context/context";
import { resolveCommit } from "@/server/git/run";
import { TreeStore } from "@/server/git/tree-store";
import { findObstacle, moveBranch, undoMove } from "@/server/landing/move-branch";
import { isAncestor } from "@/server/landing/on-branch";
import { keep } from "@/server/system/lock";
import { LANDING_LOCK } from "@/server/system/paths";

type Ending = Pick<EntryOf<"landing">, "state" | "reason" | "to">;

export function notLanded(reason: string): Ending {
  return { state: "not_landed", reason, to: null };
}

export async function recordLanding(fact: LedgerFact, session: Session): Promise<void> {
  const { project, caller } = session;
  await project.write(async () =>
    new Context(session, isPerson(caller, project.workspace) ? resolveActor(caller, project.workspace) : SYSTEM).commit(
      [fact],
    ),
  );
}

/** Ends a landing whose process died, unless one is under way. */
export async function recoverLanding(session: Session): Promise<void> {
  const { project } = session;
  const release = await keep(project.root, LANDING_LOCK);
  try {
    if (release) await project.read([]);
    const begun = release && project.workspace.ledger.openLanding;
    if (begun) await finishLanding(begun, session);
  } finally {
    release?.();
  }
}

/** Its checks have passed, so the branch moves on if it still can. The caller holds the landing lock. */
export async function finishLanding(begun: EntryOf<"landing_begun">, session: Session): Promise<Ending> {
  const ending = await moveOn(begun, session).catch(async (error: unknown): Promise<Ending> => {
    const left = await undo(begun, session).then(
      () => "",
      (cause: unknown) => `. Its files may still be staged: ${errorMessage(cause)}`,
    );
    return { state: "not_landed", reason: errorMessage(error) + left, to: null };
  });
  await recordLanding({ type: "landing", task: begun.task, into: begun.into, ...ending }, session);
  return ending;
}

async function moveOn(begun: EntryOf<"landing_begun">, { observer }: Session): Promise<Ending> {
  const { into, from, to } = begun;
  const { repository, root } = observer.again();
  const tip = repository && (await resolveCommit(root, `refs/heads/${into}`));
  if (!repository || !tip) throw new Error(`There is no branch ${code(into)}`);
  const obstacle = tip === from && (await findObstacle(begun, new TreeStore(root), repository));
  if (obstacle) throw new Error(obstacle);
  const isThere = tip === from ? await moveBranch(begun, repository) : await isAncestor(to, tip, repository.objects);
  if (!isThere) throw new Error(`It was cut short, and ${code(into)} has moved or is locked. Land it again`);
  return { state: "landed", reason: `Landed on ${code(into)} as ${code(shortHash(to))}`, to };
}

async function undo(begun: EntryOf<"landing_begun">, { observer, project }: Session): Promise<void> {
  const { repository } = observer.again();
  const isSnapshot = findTaskFacts(begun.task, project.workspace)?.origin === "session";
  if (repository) await undoMove(begun, isSnapshot, repository);
}
