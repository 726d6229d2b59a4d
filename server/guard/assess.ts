import fs from "node:fs";
import type { Action, Folders, Proposal, Reading, Target } from "@/lib/activity/action";
import { type OthersChange, withLosses } from "@/lib/guard/policy/breaches";
import { isScratch, shown, worktreeHolding } from "@/lib/guard/policy/places";
import { readAction } from "@/lib/guard/policy/read-action";
import { resolved } from "@/lib/shell/paths";
import { recordsRoot } from "@/server/store/backup-place";
import type { Location } from "@/server/store/locate";
import { DISK, resolveFolders } from "./folders";
import type { GuardState } from "./rebuild";
import { findAssignment } from "./state";
import { Traces } from "./traces";

interface Assessment {
  reading: Reading;
  folders: Folders;
  /** Changes that it would replace, and that the agent need only read first. */
  stale: OthersChange[];
}

/** What an action is for this agent, with the files as they are now. Git is asked only if it destroys something. */
export async function assess(proposal: Proposal, location: Location, guardState: GuardState): Promise<Assessment> {
  const folders = resolveFolders(proposal.cwd, location);
  const action = withRealReads(proposal.action, folders);
  const assignment = findAssignment(proposal.agent, guardState);
  const traces = new Traces(recordsRoot(location.root), folders, assignment, guardState);
  let reading = readAction(action, folders, guardState.settings, DISK);
  if (reading.rule === "outside") {
    folders.open = worktreesReached(reading, folders).filter((worktree) => traces.hasMade(worktree));
    if (folders.open.length > 0) reading = readAction(action, folders, guardState.settings, DISK);
  }

  const stale: OthersChange[] = traces.unseenChanges(reading.writes);
  const isAtStake = ({ path, work }: Target): boolean => {
    if (isScratch(path, folders) || !(/[*?{]/.test(path) || fs.existsSync(path))) return false;
    if (work !== "overwritten") return true;
    const name = shown(path, folders);
    if (reading.reads.includes(name) || stale.some((change) => change.path === name)) return false;
    return !(writesOwnText(action) && traces.knows(name));
  };
  const targets = reading.colour === "red" ? [] : reading.targets.filter(isAtStake);
  if (targets.length === 0) return { reading, folders, stale };

  const { findLosses } = await import("./consult");
  const losses = await findLosses(targets, folders, traces);
  const isCuredByReading = writesOwnText(action) && targets.every(({ work }) => work === "overwritten");
  if (isCuredByReading) return { reading, folders, stale: [...stale, ...losses] };
  return { reading: withLosses(reading, losses), folders, stale };
}

function withRealReads(action: Action, { cwd }: Folders): Action {
  if (action.kind !== "read") return action;
  return {
    ...action,
    paths: action.paths.map((file) => (file.startsWith("~") ? file : DISK.realPath(resolved(cwd, file)))),
  };
}

function worktreesReached({ writes, discards }: Reading, folders: Folders): string[] {
  const paths = [...writes.map(({ path }) => path), ...discards].map((path) => resolved(folders.worktree, path));
  return folders.others?.filter((other) => paths.some((path) => worktreeHolding(path, folders) === other)) ?? [];
}

/** An agent that writes out a file which it has read is editing it. */
function writesOwnText(action: Action): boolean {
  return action.kind === "edit" || (action.kind === "shell" && action.command.includes("<<"));
}
