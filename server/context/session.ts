import type { Caller } from "@/lib/base/actor";
import { Observer } from "@/server/evidence/observer";
import { locate } from "@/server/store/locate";
import { Project } from "@/server/store/project";
import { ancestors } from "@/server/system/ancestors";
import { detectCaller } from "@/server/tools/caller";
import type { Session } from "./context";

/** The session of this process, called from a folder. */
export function sessionIn(folder: string, caller: Caller = detectCaller(process.env, "cli")): Session {
  const { root, worktree, cwd } = locate(folder);
  const processes = caller.kind === "agent" && caller.id ? {} : { processes: ancestors() };
  return {
    project: new Project(root),
    observer: new Observer(root),
    caller: { ...caller, ...processes },
    worktree,
    cwd,
  };
}
