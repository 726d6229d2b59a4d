import fs from "node:fs";
import path from "node:path";
import type { Folders } from "@/lib/activity/action";
import { isSameName, type Leasable } from "@/lib/ledger/leases";
import type { LeaseSettings } from "@/lib/settings/leases";

const BARE_WORD = /^[\p{L}\p{N}][\p{L}\p{N}_: -]*$/u;
const ELSEWHERE = /^~(\/|$)|:\/\//;

/** What a typed name means: a declared resource first, then a path from the caller's folder. Null if outside the project. */
export function resolveLeasable(
  typed: string,
  { worktree, cwd }: Omit<Folders, "home">,
  { resources = {} }: LeaseSettings,
): Leasable | null {
  const resource = Object.keys(resources).find((name) => isSameName(name, typed));
  if (resource) return { name: resource, kind: "resource" };

  const absolute = path.resolve(cwd, typed);
  const exists = fs.existsSync(absolute);
  if (!exists && BARE_WORD.test(typed)) return { name: typed, kind: "name" };

  const relative = path.relative(worktree, absolute);
  const segments = relative.split(path.sep);
  if (segments[0] === ".." || path.isAbsolute(relative) || ELSEWHERE.test(typed)) return null;
  if (relative === "") return { name: ".", kind: "path" };
  const isFolder = exists ? fs.statSync(absolute).isDirectory() : typed.endsWith("/");
  return { name: segments.join("/") + (isFolder ? "/" : ""), kind: "path" };
}
