import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { saveProbes } from "@/server/evidence/probes";
import { parseSettings } from "@/server/store/settings-file";
import { ifPresent, leadsOut, rewrite } from "@/server/system/files";
import type { Context } from "./context";

type SettingsEdit = (text: string) => string;

export function editSettings(edit: SettingsEdit, context: Context): void {
  planSettingsEdit(edit, context)();
  saveProbes(context.project.root, context.workspace.settings);
}

/**
 * Refuses an edit that cannot be made, or returns what makes it. The file and the settings in force are changed apart,
 * so that an edit which waits is not accepted along with it.
 */
export function planSettingsEdit(edit: SettingsEdit, context: Context): () => void {
  const { root, configuration } = context.project;
  if (configuration.waiting?.fault) throw new Refusal("invalid_settings", configuration.waiting.fault);
  if (leadsOut(root, SETTINGS_FILE))
    throw new Refusal(
      "unreadable",
      `${SETTINGS_FILE} is a link that leads out of the project. Edit that file yourself, then run \`holdpoint config accept\`.`,
    );
  const named = path.join(root, SETTINGS_FILE);
  const file = ifPresent(() => fs.realpathSync.native(named)) ?? named;
  const saved = edit(ifPresent(() => fs.readFileSync(file, "utf8")) ?? configuration.accepted);
  const accepted = edit(configuration.accepted);
  for (const text of [saved, accepted]) parseSettings(text);
  return () => {
    rewrite(file, saved);
    context.commit([{ type: "settings", text: accepted }]);
  };
}
