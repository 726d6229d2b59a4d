import fs from "node:fs";
import path from "node:path";
import type { Assignment } from "@/lib/activity/action";
import { withShortIds } from "@/lib/base/actor";
import { isFields } from "@/lib/base/fields";
import { recordsRoot } from "@/server/store/backup-place";
import { parseJson } from "@/server/system/json-lines";
import { GUARD_CACHE, LEDGER_FILE } from "@/server/system/paths";
import type { GuardState } from "./rebuild";

const STATE_VERSION = 3;

/** From the cache, unless the ledger has changed since. Only then is the full program loaded. */
export async function loadGuardState(project: string): Promise<GuardState> {
  const root = recordsRoot(project);
  const ledger = fs.statSync(path.join(root, LEDGER_FILE), { throwIfNoEntry: false });
  const stamp = [STATE_VERSION, ledger?.size, ledger?.mtimeMs].join(" ");
  const cached = cacheIn(root);
  if (isFields(cached) && cached.stamp === stamp) return cached as unknown as GuardState;
  const { rebuildGuardState } = await import("./rebuild");
  return rebuildGuardState(root, stamp);
}

function cacheIn(root: string): unknown {
  try {
    return parseJson(fs.readFileSync(path.join(root, GUARD_CACHE), "utf8"));
  } catch {
    return undefined;
  }
}

export function findAssignment(id: string, { aliases, assignments }: GuardState): Assignment {
  const agent = aliases.find(([alias]) => alias === id)?.[1] ?? id;
  return assignments.find((assignment) => assignment.agent === agent) ?? { agent, seat: null, task: null };
}

export function agentName({ agent, seat }: Assignment): string {
  return seat ?? `Agent ${withShortIds(agent)}`;
}
