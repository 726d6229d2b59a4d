import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { GuardDecision } from "@/lib/activity/guard-decision";

const MAX_FILES = 20;
const MAX_BYTES = 2 * 1024 * 1024;

export function fileDigest(content: Buffer): string {
  return createHash("sha1").update(content).digest("hex").slice(0, 12);
}

/** Those of the files that exist, as they are now. */
export function filesBefore(paths: readonly string[], worktree: string): NonNullable<GuardDecision["before"]> {
  return paths.slice(0, MAX_FILES).flatMap((name) => {
    const file = path.join(worktree, name);
    const stats = fs.existsSync(file) ? fs.statSync(file) : null;
    if (!stats?.isFile() || stats.size > MAX_BYTES) return [];
    return [{ path: name, digest: fileDigest(fs.readFileSync(file)), changedAt: Math.floor(stats.ctimeMs) }];
  });
}
