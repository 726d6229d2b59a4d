// What a folder held before an agent's first edit of a turn. The hook asks for this file at each call, so keep it light.
import fs from "node:fs";
import path from "node:path";
import { logFileName } from "@/server/store/activity-writer";
import { ifPresent, readText, replace } from "@/server/system/files";
import { parseJson } from "@/server/system/json-lines";
import { TURNS_CACHE } from "@/server/system/paths";

export interface TurnStart {
  at: string;
  worktree: string;
  head: string | null;
  /** Null until the snapshot is made, and where it could not be. */
  tree: string | null;
}

export function readTurnStart(root: string, agent: string): TurnStart | null {
  return (parseJson(ifPresent(() => readText(fileFor(root, agent))) ?? "") as TurnStart | undefined) ?? null;
}

export function saveTurnStart(root: string, agent: string, start: TurnStart | null): void {
  const file = fileFor(root, agent);
  if (!start) return fs.rmSync(file, { force: true });
  fs.mkdirSync(path.dirname(file), { recursive: true });
  replace(file, JSON.stringify(start));
}

function fileFor(root: string, agent: string): string {
  return path.join(root, TURNS_CACHE, logFileName(agent));
}
