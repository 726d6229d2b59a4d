import fs from "node:fs";
import path from "node:path";
import { errorMessage } from "@/lib/base/words";
import type { Rules } from "@/lib/settings/rules";
import { rulesBlock, withRules } from "@/lib/sharing/rules/mirror";
import { exactText, ifPresent, rewrite } from "@/server/system/files";
import { relativePath } from "@/server/system/paths";

export interface RulesMirror {
  path: string;
  /** As it was found. A `linked` one is the same file as the source or an earlier mirror, `sameAs`. */
  state: "current" | "stale" | "missing" | "linked";
  sameAs?: string;
}

export function hasDrifted({ state }: RulesMirror): boolean {
  return state === "stale" || state === "missing";
}

export interface MirrorPlan {
  mirrors: RulesMirror[];
  /** `file` is where a mirror's path really leads. */
  writes: { file: string; text: string }[];
  faults: { path: string; cause: string }[];
}

/** Works out every write before any is made, so that one broken file leaves them all as they were. */
export function planMirrors(worktree: string, { source, mirrors }: Rules): MirrorPlan {
  const plan: MirrorPlan = { mirrors: [], writes: [], faults: [] };
  const names = new Map<string, string>();
  const attempt = <Value>(name: string, work: (file: string) => Value): Value | null => {
    try {
      return work(realFile(worktree, name));
    } catch (error) {
      plan.faults.push({ path: name, cause: errorMessage(error) });
      return null;
    }
  };

  const block = attempt(source, (file) => {
    names.set(file, source);
    const saved = savedText(file);
    if (saved === null) throw new Error("The canonical rules file does not exist");
    return rulesBlock(source, saved);
  });
  if (block === null) return plan;

  for (const name of new Set(mirrors.filter((mirror) => mirror !== source))) {
    const mirror = attempt(name, (file): RulesMirror => {
      const sameAs = names.get(file);
      if (sameAs) return { path: name, state: "linked", sameAs };
      names.set(file, name);
      const saved = savedText(file);
      const text = withRules(saved ?? "", block);
      if (text !== saved) plan.writes.push({ file, text });
      return { path: name, state: saved === null ? "missing" : text === saved ? "current" : "stale" };
    });
    if (mirror) plan.mirrors.push(mirror);
  }
  return plan;
}

export function writeMirrors({ writes }: MirrorPlan): void {
  for (const { file, text } of writes) rewrite(file, text);
}

function savedText(file: string): string | null {
  const stats = ifPresent(() => fs.statSync(file));
  if (!stats) return null;
  if (!stats.isFile()) throw new Error("It is not a file");
  return exactText(fs.readFileSync(file));
}

function realFile(worktree: string, name: string): string {
  const file = followed(path.join(worktree, name));
  const isOutside = relativePath(fs.realpathSync.native(worktree), file).startsWith("../");
  if (isOutside) throw new Error(`It leads out of the project, to ${file}`);
  return file;
}

/** Follows links, even to a file that the first sync will create. */
function followed(file: string): string {
  const real = ifPresent(() => fs.realpathSync.native(file));
  if (real) return real;
  const folder = followed(path.dirname(file));
  const target = ifPresent(() => fs.readlinkSync(file));
  return target ? followed(path.resolve(folder, target)) : path.join(folder, path.basename(file));
}
