import path from "node:path";
import type { AgentEvent } from "@/lib/activity/event";
import { redacted } from "@/lib/activity/redact";
import { makeOwnFolder, makeStateFolder } from "@/server/system/files";
import { appendLines } from "@/server/system/json-lines";
import { ACTIVITY_FOLDER } from "@/server/system/paths";
import { backupFolder, recordsRoot } from "./backup-place";
import { maskedAtOnce } from "./secrets";

export const ACTIVITY_VERSION = 1;

/** One file a day for each agent. It takes no lock, so an agent is never kept waiting. */
export function recordEvent(root: string, event: AgentEvent): AgentEvent {
  const worktree = event.worktree ?? root;
  const stored = redacted(maskedAtOnce(event, root, worktree, path.resolve(worktree, event.cwd ?? ".")));
  const day = `${ACTIVITY_FOLDER}/${event.at.slice(0, 10)}`;
  const appendIn = (folder: string): void => {
    makeStateFolder(folder);
    makeOwnFolder(folder, day);
    appendLines(path.join(folder, day, logFileName(event.agent)), [{ v: ACTIVITY_VERSION, ...stored }]);
  };
  const [own, backup] = [recordsRoot(root), backupFolder(root)];
  appendIn(own);
  try {
    if (backup && backup !== own) appendIn(backup);
  } catch {
    // A sandbox may shut git's folder. `doctor` copies what is missing there.
  }
  return stored;
}

/** Each line names its agent, so two ids may safely share a file. */
export function logFileName(agent: string): string {
  return `${agent.replace(/[^\w-]/g, "_").slice(0, 100)}.jsonl`;
}
