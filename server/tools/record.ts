import fs from "node:fs";
import path from "node:path";
import type { AgentEvent, ShellEvent } from "@/lib/activity/event";
import { mayBeCheck } from "@/server/evidence/probes";
import { recordEvent } from "@/server/store/activity-writer";
import { locate, type Location } from "@/server/store/locate";
import { withoutLinted } from "@/server/store/secrets";
import { ifPresent } from "@/server/system/files";
import { relativePath } from "@/server/system/paths";
import type { ReportedEvent } from "./shared/adapter";

const RECENT_MS = 10_000;

/** Completes an event with any commit that it made and the content that it checked, and stores it. */
export async function record(reported: ReportedEvent, agent: string, location: Location): Promise<AgentEvent> {
  const { root } = location;
  const event = placed(reported, agent, location);
  if (event.kind !== "shell" || event.exit.kind === "not_run") return recordEvent(root, await withoutLinted(event));
  if (event.exit.kind === "code" && !event.commit && event.command.includes("commit")) {
    const { commitMadeBy } = await import("./commit-seen");
    event.commit = await commitMadeBy(event, path.resolve(event.worktree ?? root, event.cwd ?? "."));
  }
  if (event.command && isRecent(event) && mayBeCheck(root, event.command)) {
    const { observeCheck } = await import("@/server/evidence/observe");
    // Without its content the run is stale, which is safe. Losing the event would not be.
    Object.assign(event, await observeCheck(event, root).catch(() => ({})));
  }
  return recordEvent(root, await withoutLinted(event));
}

/** For an agent whose process Holdpoint started and saw end. Its tool may have no hook that says so. */
export async function recordEnd(agent: string, root: string): Promise<void> {
  await record({ kind: "session_end" }, agent, locate(root));
}

/** An event with its id, its time and its place in the project. */
export function placed(reported: ReportedEvent, agent: string, location: Location): AgentEvent {
  const cwd = path.resolve(location.cwd, reported.cwd ?? ".");
  const file = "path" in reported ? path.resolve(cwd, reported.path) : null;
  // An agent may well edit a file in another worktree than the one that it was started in.
  const place = findWorktree(file ? path.dirname(file) : cwd, location);
  return {
    ...reported,
    ...(file ? { path: relativePath(place.worktree, path.join(place.folder, path.basename(file))) } : {}),
    id: reported.id ?? `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`,
    at: new Date(Math.min(reported.at ? Date.parse(reported.at) : Infinity, Date.now())).toISOString(),
    agent,
    worktree: place.worktree,
    cwd: file ? undefined : relativePath(place.worktree, place.folder) || ".",
  };
}

/** Today's files say nothing about a command that ended long ago. */
function isRecent({ at, durationMs = 0 }: ShellEvent): boolean {
  return Date.now() - Date.parse(at) - durationMs < RECENT_MS;
}

export function findWorktree(folder: string, location: Location): { worktree: string; folder: string } {
  const real = ifPresent(() => fs.realpathSync.native(folder));
  if (!real || real === location.cwd) return { worktree: location.worktree, folder: real ?? folder };
  const { root, worktree } = locate(real);
  return { worktree: root === location.root ? worktree : location.worktree, folder: real };
}
