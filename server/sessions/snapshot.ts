import fs from "node:fs";
import path from "node:path";
import type { AgentEvent } from "@/lib/activity/event";
import { isCache } from "@/lib/evidence/change/ignored";
import { isSetUpFile } from "@/lib/evidence/change/paths";
import { isConfigFile, isTestFile } from "@/lib/evidence/change/roles";
import type { EntryOf } from "@/lib/ledger/entry";
import { editsProject } from "@/lib/tasks/session";
import { attributeChanges, type Attribution } from "@/lib/tasks/turn-changes";
import type { Workspace } from "@/lib/tasks/workspace";
import { snapshotStore } from "@/server/evidence/session-work";
import { git, resolveCommit, splitLines } from "@/server/git/run";
import type { Replacement, TreeStore } from "@/server/git/tree-store";
import { ifPresent } from "@/server/system/files";
import { upwardFrom } from "@/server/system/paths";
import type { TurnStart } from "./turn-start";

/** What changed in an agent's folder during one turn. Paths are from the project's folder. */
export interface TurnChanges extends Attribution {
  store: TreeStore;
  worktree: string;
  /** Trees. */
  before: string;
  after: string;
}

export async function findTurnChanges(
  agent: string,
  start: TurnStart,
  root: string,
  workspace: Workspace,
): Promise<TurnChanges> {
  const endedAfter = (event: AgentEvent): boolean =>
    ((event.kind === "shell" && event.endedAt) || event.at) >= start.at;
  const recent = workspace.activity.all().filter(endedAfter);
  const isOwn = (event: AgentEvent): boolean => workspace.ledger.resolveAgent(event.agent) === agent;
  const moved = recent.findLast((event) => isOwn(event) && editsProject(event))?.worktree;
  const worktree = moved && fs.existsSync(moved) ? moved : start.worktree;
  const store = snapshotStore(root, worktree);
  const after = await store.snapshot(worktree);
  const head = await resolveCommit(worktree, "HEAD");
  const isSame = worktree === start.worktree;
  const older =
    isSame && head === start.head ? head : await lastCommitBefore(start.at, worktree, isSame ? start.head : null);
  const before = (isSame && start.tree) || older || (await store.git(["mktree"])).trim();

  const fromRoot = (file: string): string => path.posix.relative(store.prefix, file);
  // What a checkout or a pull brought was written before the turn, by whomever.
  const written =
    older && older !== start.head && new Set((await store.diff(older, after)).map((change) => fromRoot(change.path)));
  const here = recent.filter((event) => event.worktree === worktree);
  const changed = (await store.diff(before, after))
    .map((change) => fromRoot(change.path))
    .filter((file) => !isCache(file) && !isSetUpFile(file) && (!written || written.has(file)))
    .map((file) => ({ path: file, at: changeTime(path.join(worktree, file)) }));
  const events = { own: here.filter(isOwn), others: here.filter((event) => !isOwn(event)) };
  return { store, worktree, before, after, ...attributeChanges(changed, events, workspace.settings) };
}

/** The snapshot, on top of the same content without the task's changes of this turn and the earlier ones. */
export async function commitDelivery(
  { store, worktree, before, after, own, suspect }: TurnChanges,
  earlier: EntryOf<"delivery"> | undefined,
  title: string,
): Promise<string> {
  // A bent test must be asked about, if the agent may have bent it.
  const counted = [...own, ...suspect.filter((file) => isTestFile(file) || isConfigFile(file))];
  const undone = new Map(
    counted.map((file): [string, Replacement] => [path.posix.join(store.prefix, file), { from: before }]),
  );
  const kept =
    earlier?.worktree === worktree ? await store.diff(`${earlier.commit}^`, earlier.commit).catch(() => []) : [];
  for (const change of kept) undone.set(change.path, change.before);
  const base = await store.commit(await store.compose(after, undone), await resolveCommit(worktree, "HEAD"));
  return store.commit(after, base, title);
}

/** The newest commit of HEAD's that the turn did not make. Git's clock counts whole seconds. */
async function lastCommitBefore(at: string, worktree: string, startHead: string | null): Promise<string | null> {
  const log = await git(worktree, ["rev-list", "--first-parent", "--timestamp", "-200", "HEAD", "--"]).catch(() => "");
  const commits = splitLines(log).map((line) => line.split(" "));
  return (
    commits.find(([seconds, hash]) => hash === startHead || Number(seconds) < Math.floor(Date.parse(at) / 1000))?.[1] ??
    null
  );
}

/** Its status change time, which a move does not keep. A file that is gone has left its mark on the nearest folder. */
function changeTime(file: string): number {
  for (const place of upwardFrom(file)) {
    const stats = ifPresent(() => fs.lstatSync(place));
    if (stats) return stats.ctimeMs;
  }
  return 0;
}
