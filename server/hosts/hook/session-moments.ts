import type { Action } from "@/lib/activity/action";
import { gateSeconds } from "@/lib/settings/gate";
import { onlyReads } from "@/lib/shell/reads";
import { findAssignment, loadGuardState } from "@/server/guard/state";
import { readTurnStart } from "@/server/sessions/turn-start";
import type { ReportedEvent } from "@/server/tools/shared/adapter";

/** A write that this misses is found at the turn's end. */
const LOOKS_LIKE_WRITING = /[^&\d]>[^&]|\b(sed|perl|tee|patch|apply|mv|cp|rm|touch)\b/;

/** Whether the folder must be noted before this call runs. That happens once in a turn, and never in one that only reads. */
export async function isFirstCall(action: Action, agent: string, root: string): Promise<boolean> {
  const state = await loadGuardState(root);
  if (!state.settings.sessions && !state.settings.gate) return false;
  if (readTurnStart(root, findAssignment(agent, state).agent)) return false;
  return action.kind === "edit" || (action.kind === "shell" && !onlyReads(action.command));
}

export async function isFirstEdit(event: ReportedEvent, agent: string, root: string): Promise<boolean> {
  const hasWritten =
    event.kind === "edit" ||
    (event.kind === "shell" && event.exit.kind !== "running" && LOOKS_LIKE_WRITING.test(event.command));
  if (!hasWritten) return false;
  const state = await loadGuardState(root);
  return state.settings.sessions && !findAssignment(agent, state).task;
}

export async function findGateSeconds(root: string): Promise<number | null> {
  return gateSeconds((await loadGuardState(root)).settings);
}
