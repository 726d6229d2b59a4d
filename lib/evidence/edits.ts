import { entriesOf } from "@/lib/ledger/entry";
import type { Stint } from "@/lib/ledger/stints";
import type { Dossier } from "@/lib/workspace/dossier";
import type { Workspace } from "@/lib/workspace/workspace";
import { rivalsIn } from "./ownership";
import type { Edit } from "./work";

/** Where the author last edited, committed, reported or claimed. */
export function lastWorktreeOf({ entries, events }: Dossier): string | null {
  const worked = events.findLast((event) => event.kind === "edit" || (event.kind === "shell" && event.commit));
  const recorded = entries.findLast((entry) => entry.type === "report" || entry.type === "task_claimed");
  return worked?.worktree ?? recorded?.worktree ?? null;
}

export function pathsSeenEdited({ events }: Dossier): string[] {
  return events.flatMap((event) => (event.kind === "edit" ? [event.path] : []));
}

export function baselineOf({ entries }: Dossier): Map<string, string | null> | null {
  const [claim] = entriesOf("task_claimed", entries);
  return claim ? new Map(Object.entries(claim.baseline)) : null;
}

/** Says whose each uncommitted change is. `changed` holds the files' hashes now, null for a deleted one. */
export function attributeEdits(
  changed: ReadonlyMap<string, string | null>,
  worktree: string,
  dossier: Dossier,
  workspace: Workspace,
): Edit[] {
  if (changed.size === 0) return [];
  const baseline = baselineOf(dossier);
  const start = dossier.stints[0]?.from.at;
  const ours = new Set(dossier.events);
  const seenEdits = workspace.activity
    .all()
    .filter((event) => event.kind === "edit" && event.worktree === worktree && event.at >= (start ?? ""));
  const rivals = rivalsIn(worktree, dossier, workspace);
  const isOpen = ({ to }: Stint): boolean => to === null;
  const hasMovedOn = dossier.task.stage !== "active" && rivals.some(isOpen);
  const alone = rivals.every(({ to }) => to !== null && to.at <= (start ?? ""));
  const connections = entriesOf("connection", workspace.ledger.entries).filter((entry) => entry.worktree === worktree);

  const editorOf = (path: string, hash: string | null): Edit["by"] => {
    if (baseline?.get(path) === hash || dossier.task.stage === "inbox") return "earlier";
    const last = seenEdits.findLast((event) => event.kind === "edit" && event.path === path);
    if (last) return ours.has(last) ? "seen" : "another";
    if (hasMovedOn || connections.some(({ written }) => written[path] === hash)) return "another";
    return alone && start ? "alone" : "unknown";
  };
  return [...changed].map(([path, hash]) => ({ path, by: editorOf(path, hash) }));
}
