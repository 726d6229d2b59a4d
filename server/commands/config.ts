import { Refusal } from "@/lib/base/refusal";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { saveProbes } from "@/server/evidence/probes";
import type { Handlers } from "./define";

export const configHandlers: Handlers<"config show" | "config accept"> = {
  "config show": (_input, { project }) => project.configuration,

  "config accept"({ seen }, context) {
    const { waiting } = context.project.configuration;
    if (waiting?.fault) throw new Refusal("invalid_settings", waiting.fault);
    if (waiting && seen && seen !== waiting.digest) {
      throw new Refusal(
        "evidence_changed",
        `${SETTINGS_FILE} was edited again since you saw it. Look at it once more.`,
      );
    }
    if (waiting) context.commit([{ type: "settings", text: waiting.text }]);
    saveProbes(context.project.root, context.workspace.settings);
    return context.project.configuration;
  },
};
