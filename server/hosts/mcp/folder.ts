import fs from "node:fs";
import path from "node:path";
import type { Caller } from "@/lib/base/actor";
import { resolveActor } from "@/lib/seats/access";
import { workplaceOf } from "@/lib/seats/workplace";
import type { Project } from "@/server/store/project";

/** A server stays in the folder where its tool started. The agent's hooks tell where it has gone since. */
export async function callersFolder(
  caller: Caller,
  meta: Record<string, unknown>,
  project: Project,
): Promise<string | undefined> {
  await project.skim(() => {});
  const { workspace } = project;
  const events = workspace.activity.by(resolveActor(caller, workspace).agent);
  const place = workplaceOf(events, meta["claudecode/toolUseId"] ?? meta.callId);
  if (!place?.worktree) return undefined;
  return [path.resolve(place.worktree, place.cwd ?? "."), place.worktree].find((folder) => fs.existsSync(folder));
}
