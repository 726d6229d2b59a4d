import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/commands/refusal";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import type { Context } from "@/server/commands/context";
import { ifPresent, replace } from "@/server/store/files";
import { withSetting } from "@/server/store/set-auto-seat";
import { parseSettings } from "@/server/store/settings-file";

const NOTE = "Breaches are denied. With `observe` they are only recorded.";

/**
 * What turns the guard to `enforce`, or null if it is there. The file and the settings in force are changed apart, so
 * that an edit which waits is not accepted along with it.
 */
export function planEnforcing(context: Context): (() => void) | null {
  const { root, configuration } = context.project;
  if (context.workspace.settings.guard === "enforce") return null;
  if (configuration.waiting?.fault) throw new Refusal("invalid_settings", configuration.waiting.fault);
  const named = path.join(root, SETTINGS_FILE);
  const file = ifPresent(() => fs.realpathSync(named)) ?? named;
  const enforcing = (text: string): string => withSetting(text, "guard", "enforce", NOTE);
  const accepted = enforcing(configuration.accepted);
  const saved = ifPresent(() => enforcing(fs.readFileSync(file, "utf8"))) ?? accepted;
  for (const text of [saved, accepted]) parseSettings(text);
  return () => {
    replace(file, saved);
    context.commit([{ type: "settings", text: accepted }]);
  };
}
