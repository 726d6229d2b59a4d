import fs from "node:fs";
import path from "node:path";
import type { AgentEvent } from "@/lib/activity/event";
import { redacted } from "@/lib/activity/redact";
import { makeStateFolder } from "@/server/system/files";
import { appendLines } from "@/server/system/json-lines";
import { ACTIVITY_FOLDER } from "@/server/system/paths";
import { maskedAtOnce } from "./secrets";

export const ACTIVITY_VERSION = 1;

/** One file a day for each agent. It takes no lock, so an agent is never kept waiting. */
export function recordEvent(root: string, event: AgentEvent): AgentEvent {
  const folder = path.join(root, ACTIVITY_FOLDER, event.at.slice(0, 10));
  makeStateFolder(root);
  fs.mkdirSync(folder, { recursive: true });
  const worktree = event.worktree ?? root;
  const stored = redacted(maskedAtOnce(event, root, worktree, path.resolve(worktree, event.cwd ?? ".")));
  appendLines(path.join(folder, logFileName(event.agent)), [{ v: ACTIVITY_VERSION, ...stored }]);
  return stored;
}

/** Each line names its agent, so two ids may safely share a file. */
export function logFileName(agent: string): string {
  return `${agent.replace(/[^\w-]/g, "_").slice(0, 100)}.jsonl`;
}
