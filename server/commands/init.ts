import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import type { LedgerFact } from "@/lib/ledger/entry";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import type { Context } from "@/server/context/context";
import { editSettings } from "@/server/context/edit-settings";
import { detectChecks } from "@/server/evidence/detect";
import { saveProbes } from "@/server/evidence/probes";
import type { Step } from "@/server/fcop/steps";
import { layoutFor } from "@/server/store/detect-format";
import { withSetting } from "@/server/store/edit-settings-text";
import { parseSettings, settingsText } from "@/server/store/settings-file";
import { ifPresent, readText } from "@/server/system/files";
import { STATE_FOLDER } from "@/server/system/paths";
import { listConnections } from "./connections";
import type { Handlers } from "./define";

export const initHandlers: Handlers<"init"> = {
  init({ track, autoSeat, fcop }, context) {
    const { root, info } = context.project;
    const { roles } = context.workspace.team;
    const layout = layoutFor(fcop, context.project.format);
    if (autoSeat && !roles.includes(autoSeat))
      throw new Refusal("usage", `${autoSeat} is not a role. Use one of ${roles.join(", ")}.`);
    const settings = ifPresent(() => readText(path.join(root, SETTINGS_FILE))) ?? settingsText(detectChecks(root));
    // Only the first init records the settings. Later edits wait for ADMIN to accept them.
    const isFirst = context.workspace.ledger.settingsText === null;
    if (isFirst) parseSettings(settings);
    const facts: LedgerFact[] = isFirst ? [{ type: "settings", text: settings }] : [];

    const files = [
      { path: "fcop/fcop.json", text: layout.manifest(context.now) },
      { path: SETTINGS_FILE, text: context.workspace.ledger.settingsText ?? settings },
    ].filter((file) => !fs.existsSync(path.join(root, file.path)));
    context.commit(
      facts,
      files.map((file): Step => ({ do: "publish", ...file })),
    );
    for (const folder of layout.folders) fs.mkdirSync(path.join(root, "fcop", folder), { recursive: true });

    // Whether an existing workspace is in git was its owner's choice.
    const ignored = track || info.format ? [STATE_FOLDER] : [STATE_FOLDER, "fcop"];
    const written = [...files.map((file) => file.path), ...(ignore(root, ignored) ? [".gitignore"] : [])];
    if (autoSeat && setAutoSeat(autoSeat, context) && !written.includes(SETTINGS_FILE)) written.push(SETTINGS_FILE);
    const { team, settings: inForce } = context.workspace;
    saveProbes(root, inForce);
    const checks = Object.fromEntries(Object.entries(inForce.checks).map(([name, { run }]) => [name, run]));
    return {
      root,
      written,
      roles: team.roles,
      checks,
      setup: inForce.setup ?? null,
      autoSeat: inForce.auto_seat ?? null,
      connections: listConnections(context),
    };
  },
};

/** Says whether the settings had to be changed. */
function setAutoSeat(role: string, context: Context): boolean {
  if (context.workspace.settings.auto_seat === role) return false;
  editSettings((text) => withSetting(text, "auto_seat", role, "Each new agent gets a slot of this role."), context);
  return true;
}

/** Says whether .gitignore had to be added to. */
function ignore(root: string, folders: string[]): boolean {
  const file = path.join(root, ".gitignore");
  const text = ifPresent(() => readText(file)) ?? "";
  const listed = new Set(text.split("\n").map((line) => line.trim().replace(/^\/|\/$/g, "")));
  const lines = folders.filter((folder) => !listed.has(folder)).map((folder) => `/${folder}/\n`);
  if (lines.length > 0) fs.appendFileSync(file, (/[^\n]$/.test(text) ? "\n" : "") + lines.join(""));
  return lines.length > 0;
}
