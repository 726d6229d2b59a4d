import path from "node:path";
import { pathMatcher } from "@/lib/base/globs";
import type { GitWork, Work } from "@/lib/evidence/change/work";
import type { EntryOf } from "@/lib/ledger/entry";
import { namedChecks } from "@/lib/settings/settings";
import type { TaskFacts } from "@/lib/tasks/task-facts";
import { committedDigest } from "@/server/git/content";
import type { Repository } from "@/server/git/repository";
import { TreeStore } from "@/server/git/tree-store";
import { SNAPSHOTS_FOLDER } from "@/server/system/paths";
import { findScriptChangesInCommit } from "./script-changes";

export function snapshotStore(root: string, worktree: string): TreeStore {
  return new TreeStore(worktree, path.join(root, SNAPSHOTS_FOLDER));
}

export function storeFor({ origin }: TaskFacts, root: string, worktree: string): TreeStore {
  return origin === "session" ? snapshotStore(root, worktree) : new TreeStore(worktree);
}

/** A session's task delivers a snapshot, which stands as its one commit. */
export async function workInSnapshot(
  delivery: EntryOf<"delivery">,
  { contract, settings }: TaskFacts,
  repository: Repository,
): Promise<Work> {
  const { objects, root } = repository;
  const [delivered] = await objects.commits([delivery.commit]).catch(() => []);
  if (!delivered) return { kind: "unreadable", why: "Its snapshot was pruned or lost" };
  const exists = (await repository.worktrees()).some(({ worktree }) => worktree === delivery.worktree);
  const git: GitWork = {
    head: null,
    own: [delivered],
    unattributed: [],
    delivered,
    base: delivered.parents[0] ?? null,
    rewriteOf: null,
    changesNothing: delivered.changes.length === 0,
    badRevisions: [],
    conflicted: [],
    undone: [],
    newlySkipped: [],
  };
  return {
    kind: "read",
    worktree: exists ? delivery.worktree : root,
    git,
    files: contract?.files.length ? (await objects.files(delivered)).paths().filter(pathMatcher(contract.files)) : [],
    edits: delivery.unattributed.map((file) => ({ path: file, by: "unknown" })),
    strayEdits: [],
    hiddenEdits: [],
    unattributed: delivery.unattributed,
    contents: [await committedDigest(delivered.hash, repository, settings)],
    scriptChanges: await findScriptChangesInCommit(namedChecks(contract?.checks ?? [], settings), delivered, objects),
  };
}
