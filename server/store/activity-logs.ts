import fs from "node:fs";
import path from "node:path";
import { isFields } from "@/lib/base/fields";
import type { LogFacts } from "@/lib/history/retention/pruning";
import { entriesIn, ifPresent } from "@/server/system/files";
import { LineTail } from "@/server/system/json-lines";
import { ACTIVITY_FOLDER } from "@/server/system/paths";

interface Log {
  day: string;
  /** From the project root. */
  path: string;
  bytes: number;
}

/** Oldest first. Links and other files are left out, so nothing but our own logs can be removed. */
export function logsIn(root: string): Log[] {
  return entriesIn(path.join(root, ACTIVITY_FOLDER))
    .filter((entry) => entry.isDirectory() && /^\d{4}-\d\d-\d\d$/.test(entry.name))
    .flatMap(({ name: day }) =>
      entriesIn(path.join(root, ACTIVITY_FOLDER, day))
        .filter((entry) => entry.isFile() && entry.name.endsWith(".jsonl"))
        .map(({ name }) => `${ACTIVITY_FOLDER}/${day}/${name}`)
        .map((file) => ({ day, path: file, bytes: fs.statSync(path.join(root, file)).size })),
    )
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function readLogFacts(root: string, log: Log, resolveAgent: (id: string) => string): LogFacts {
  const agents = new Set<string>();
  let hasChanges = false;
  for (const lines of new LineTail(path.join(root, log.path)).readInPieces().pieces) {
    for (const { value } of lines) {
      if (!isFields(value)) continue;
      agents.add(resolveAgent(String(value.agent)));
      hasChanges ||= value.kind === "edit" || Boolean(value.commit);
    }
  }
  return { day: log.day, agents, hasChanges };
}

/** A day's folder goes with its last log. */
export function removeLog(root: string, log: Pick<Log, "path">): void {
  const file = path.join(root, log.path);
  fs.rmSync(file, { force: true });
  if (entriesIn(path.dirname(file)).length === 0) ifPresent(() => fs.rmdirSync(path.dirname(file)));
}
