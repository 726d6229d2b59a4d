import fs from "node:fs";
import path from "node:path";
import type { LedgerFact } from "@/lib/ledger/entry";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { detectChecks } from "@/server/checks/detect";
import { saveProbes } from "@/server/checks/probes";
import { FCOP3_FOLDERS, fcop3Manifest } from "@/server/store/fcop3";
import { ifPresent, readText } from "@/server/store/files";
import type { Step } from "@/server/store/journal";
import { STATE_FOLDER } from "@/server/store/paths";
import { parseSettings, settingsText } from "@/server/store/settings-file";
import type { Handlers } from "./context";

export const initHandlers: Handlers<"init"> = {
  init({ track }, context) {
    const { root, info } = context.project;
    const settings = ifPresent(() => readText(path.join(root, SETTINGS_FILE))) ?? settingsText(detectChecks(root));
    // Only the first init records the settings. Later edits wait for ADMIN to accept them.
    const isFirst = context.workspace.ledger.settingsText === null;
    if (isFirst) parseSettings(settings);
    const facts: LedgerFact[] = isFirst ? [{ type: "settings", text: settings }] : [];

    const files = [
      { path: "fcop/fcop.json", text: fcop3Manifest(context.now) },
      { path: SETTINGS_FILE, text: context.workspace.ledger.settingsText ?? settings },
    ].filter((file) => !fs.existsSync(path.join(root, file.path)));
    context.commit(
      facts,
      files.map((file): Step => ({ do: "publish", ...file })),
    );
    for (const folder of FCOP3_FOLDERS) fs.mkdirSync(path.join(root, "fcop", folder), { recursive: true });

    // Whether an existing workspace is in git was its owner's choice.
    const ignored = track || info.format ? [STATE_FOLDER] : [STATE_FOLDER, "fcop"];
    const written = [...files.map((file) => file.path), ...(ignore(root, ignored) ? [".gitignore"] : [])];
    const { team, settings: inForce } = context.workspace;
    saveProbes(root, inForce);
    const checks = Object.fromEntries(Object.entries(inForce.checks).map(([name, { run }]) => [name, run]));
    return { root, written, roles: team.roles, checks, setup: inForce.setup ?? null };
  },
};

/** Says whether .gitignore had to be added to. */
function ignore(root: string, folders: string[]): boolean {
  const file = path.join(root, ".gitignore");
  const text = ifPresent(() => readText(file)) ?? "";
  const listed = new Set(text.split("\n").map((line) => line.trim().replace(/^\/|\/$/g, "")));
  const lines = folders.filter((folder) => !listed.has(folder)).map((folder) => `/${folder}/\n`);
  if (lines.length > 0) fs.appendFileSync(file, (/[^\n]$/.test(text) ? "\n" : "") + lines.join(""));
  return lines.length > 0;
}
