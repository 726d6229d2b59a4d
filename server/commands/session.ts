import type { Caller } from "@/lib/seats/seat";
import { callerOf } from "@/server/agents/caller";
import { Observer } from "@/server/git/observer";
import { ancestors } from "@/server/process/ancestors";
import { locate } from "@/server/store/locate";
import { Project } from "@/server/store/project";
import type { Session } from "./context";

/** The session of this process, called from a folder. */
export function sessionIn(folder: string, caller: Caller = callerOf(process.env, "cli")): Session {
  const { root, worktree, cwd } = locate(folder);
  const processes = caller.kind === "agent" && !caller.id ? { processes: ancestors().map(({ key }) => key) } : {};
  return {
    project: new Project(root),
    observer: new Observer(root),
    caller: { ...caller, ...processes },
    worktree,
    cwd,
  };
}
