import type { Action, Folders } from "@/lib/activity/action";
import { readAction } from "@/lib/guard/policy/read-action";
import type { AutonomyRule, PolicySettings } from "@/lib/settings/guard";
import { shown } from "./describe";

/** The rule that would allow an unclassified action from now on. None if it would hold a secret. */
export function standingRulesFor(action: Action, folders: Folders, settings: PolicySettings): AutonomyRule[] {
  if (action.kind !== "shell" && action.kind !== "tool") return [];
  const text = action.kind === "shell" ? action.command.trim() : action.name;
  if (shown(text) !== text) return [];
  const pattern = text.replaceAll("*", "\\*");
  const rule: AutonomyRule = { colour: "yellow", [action.kind === "shell" ? "command" : "tool"]: pattern };
  const colourWith = (...more: AutonomyRule[]): string =>
    readAction(action, folders, { ...settings, autonomy: [...(settings.autonomy ?? []), ...more] }).colour;
  return colourWith() === "unknown" && colourWith(rule) === "yellow" ? [rule] : [];
}
