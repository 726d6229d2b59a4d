import colors from "picocolors";
import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { indented, paragraphs } from "@/server/commands/text/layout";
import { saveProbes } from "@/server/evidence/probes";
import type { Configuration } from "@/server/store/settings-reader";
import { defineCommand } from "./define";

export const configCommands = {
  "config show": defineCommand({
    summary: "Show the settings in force, and any edit that waits to be accepted",
    example: "holdpoint config show",
    group: "Settings in holdpoint.yaml",
    section: "maintain",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
    run: (_input, { project }): Configuration => project.configuration,
    text: renderConfiguration,
  }),

  "config accept": defineCommand({
    summary: "Put an edit of holdpoint.yaml in force",
    example: "holdpoint config accept",
    access: "admin",
    writes: true,
    requestable: true,
    input: z.strictObject({ seen: z.string().max(64).optional().describe("the digest of the edit that you saw") }),
    run({ seen }, context): Configuration {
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
    text: ({ accepted }) => `These settings are in force:\n\n${indented(accepted)}`,
  }),
};

function renderConfiguration({ accepted, waiting }: Configuration): string {
  return paragraphs(
    accepted ? `In force:\n\n${indented(accepted)}` : "No settings are in force.",
    waiting && `${colors.yellow("Waiting")} for \`holdpoint config accept\`:\n\n${indented(waiting.text)}`,
    waiting?.fault && colors.red(waiting.fault),
  );
}
