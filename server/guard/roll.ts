import fs from "node:fs";
import path from "node:path";
import { isFields } from "@/lib/fcop/fields";
import type { Lease } from "@/lib/leases/lease";
import type { Post } from "@/lib/policy/action";
import { withShortIds } from "@/lib/seats/names";
import type { Settings } from "@/lib/settings/settings";
import { parseJson } from "@/server/store/json-lines";
import { GUARD_CACHE, LEDGER_FILE } from "@/server/store/paths";

const ROLL_VERSION = 1;

/** All that the guard needs of the ledger, small enough to read on every tool call. */
export interface Roll {
  stamp: string;
  settings: Settings;
  /** Those of seated agents. */
  posts: Post[];
  aliases: [alias: string, agent: string][];
  leases: Lease[];
}

/** From the cache, unless the ledger has changed since. Only then is the full program loaded. */
export async function rollOf(root: string): Promise<Roll> {
  const ledger = fs.statSync(path.join(root, LEDGER_FILE), { throwIfNoEntry: false });
  const stamp = [ROLL_VERSION, ledger?.size, ledger?.mtimeMs].join(" ");
  const cached = cacheIn(root);
  if (isFields(cached) && cached.stamp === stamp) return cached as unknown as Roll;
  const { rebuildRoll } = await import("@/server/cli/program");
  return rebuildRoll(root, stamp);
}

function cacheIn(root: string): unknown {
  try {
    return parseJson(fs.readFileSync(path.join(root, GUARD_CACHE), "utf8"));
  } catch {
    return undefined;
  }
}

export function postOf(id: string, { aliases, posts }: Roll): Post {
  const agent = aliases.find(([alias]) => alias === id)?.[1] ?? id;
  return posts.find((post) => post.agent === agent) ?? { agent, seat: null, task: null };
}

export function nameOf({ agent, seat }: Post): string {
  return seat ?? `Agent ${withShortIds(agent)}`;
}
