import { Refusal } from "@/lib/base/refusal";
import { isKept, keep } from "@/server/system/lock";
import { STATE_FOLDER } from "@/server/system/paths";

const TEAM_LOCK = `${STATE_FOLDER}/team.lock`;

/** Makes this process the project's one runtime, until it calls the result or ends in any way. */
export async function takePresence(root: string): Promise<() => void> {
  const release = await keep(root, TEAM_LOCK);
  if (release) return release;
  throw new Refusal("busy", `A team is already running in ${root}. \`holdpoint team status\` shows its process.`);
}

/** The kernel answers, so a runtime that was killed is not taken for a live one. */
export function isTeamRunning(root: string): boolean {
  return isKept(root, TEAM_LOCK);
}
