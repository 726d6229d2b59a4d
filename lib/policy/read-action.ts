import { onlyReads } from "@/lib/shell/reads";
import type { Action, Ground, Reading } from "./action";
import type { PolicySettings } from "./settings";

/** What an action is, whoever takes it. */
export function readAction(action: Action, { worktree }: Ground, _settings: PolicySettings): Reading {
  const inside = (path: string): string => (path.startsWith(`${worktree}/`) ? path.slice(worktree.length + 1) : path);
  const base = { reads: [], writes: [], discards: [], addresses: [], duties: [] };
  if (action.kind === "edit") {
    const writes = action.writes.map((write) => ({ ...write, path: inside(write.path) }));
    return { ...base, colour: "yellow", rule: "edit", why: "It changes files.", writes };
  }
  if (action.kind === "shell" && /\bgit push\b/.test(action.command))
    return { ...base, colour: "red", rule: "publish", why: "It publishes work.", duties: ["publishing"] };
  if (action.kind === "shell" && !onlyReads(action.command))
    return { ...base, colour: "yellow", rule: "project", why: "It runs the project's own code." };
  const reads = action.kind === "read" ? action.paths.map(inside) : [];
  return { ...base, colour: "green", rule: "read", why: "It only reads.", reads };
}
