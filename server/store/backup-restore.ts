import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { count, listed } from "@/lib/base/words";
import { envelopeType } from "@/lib/fcop/names";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import type { Problem } from "@/lib/tasks/workspace";
import { ifPresent, leadsOut, makeOwnFolder, readText, refuseLinks, TEMPORARY_NAME } from "@/server/system/files";
import { LEDGER_FILE, PENDING_FILE, STATE_FOLDER } from "@/server/system/paths";
import { logsIn } from "./activity-logs";
import type { Backup } from "./backup";
import { addMissingLines, copyFile, plainFile } from "./backup-copies";
import { hasLedger, HOME_FILE } from "./backup-place";

const NAMED_FILES = 3;
const REMEDY =
  "Nothing is lost: `holdpoint doctor --repair` restores it all, as does undoing the stash or checkout. " +
  "If the removal was on purpose, run `holdpoint doctor --forget`.";

/** One problem for all that is gone. A deleted judgment has a finding of its own. */
export function lossIn(backup: Backup): Problem | null {
  const { wiped } = backup;
  const others = [...backup.lost, ...backup.outdated].filter((file) => envelopeType(path.basename(file)) !== "REVIEW");
  const files = wiped.length > 0 ? wiped : [...new Set(others)];
  const [first] = files;
  if (!first) return null;
  const more = files.length > NAMED_FILES ? [count(files.length - NAMED_FILES, "other file")] : [];
  const what = `${listed([...files.slice(0, NAMED_FILES), ...more])} ${files.length > 1 ? "are" : "is"}`;
  const cause = `${what} missing or out of date, as after \`git clean\`, \`git stash --all\`, a checkout or a deletion`;
  return { code: "lost", path: first, cause, remedy: REMEDY };
}

export function refuseWiped(backup: Backup | null): void {
  const loss = backup?.wiped.length ? lossIn(backup) : null;
  if (loss) throw new Refusal("no_workspace", `${loss.cause}. ${loss.remedy}`);
}

/** The guard is off without them, so they wait for no repair. They have the bytes that `git stash pop` would bring. */
export function restoreToolFiles(backup: Backup): string[] {
  return hasLedger(backup.root) ? [] : restoreMissing(backup, backup.index.toolFiles);
}

/** Brings back all that is gone, and returns the paths. It replaces only by moving aside. Needs the write lock. */
export function restore(backup: Backup, asideFolder: string): string[] {
  const { root, folder, wiped } = backup;
  const { folders, files } = backup.contents();
  for (const each of folders) if (/^fcop\b/.test(each) || each.startsWith(STATE_FOLDER)) makeOwnFolder(root, each);
  for (const file of new Set(backup.outdated)) {
    makeOwnFolder(root, path.posix.dirname(`${asideFolder}/${file}`));
    fs.renameSync(path.join(root, file), path.join(root, asideFolder, file));
  }
  const wanted = wiped.length > 0 ? files.filter((file) => !backup.isSuperseded(file)) : [];
  const own = hasLedger(root) ? [] : [SETTINGS_FILE, ...backup.index.toolFiles];
  const restored = restoreMissing(
    backup,
    [...wanted, ...backup.lost, ...backup.outdated.filter((file) => files.includes(file)), ...own],
    TEMPORARY_NAME,
  );
  for (const log of logsIn(folder)) {
    refuseLinks(root, log.path);
    if (addMissingLines(path.join(folder, log.path), path.join(root, log.path))) restored.push(log.path);
  }
  if (!wiped.includes(LEDGER_FILE)) return restored;

  // Another worktree takes the workspace over from one that was removed. The project has not moved.
  const home = ifPresent(() => readText(path.join(folder, HOME_FILE)));
  if (home && !`${root}/`.startsWith(`${home}/`)) backup.saveIndex({ ...backup.index, roots: [root] });
  // The ledger comes last: should this be killed, the workspace still counts as wiped.
  fs.rmSync(path.join(root, PENDING_FILE), { force: true });
  for (const file of [PENDING_FILE, LEDGER_FILE])
    copyFile(path.join(folder, file), path.join(root, file), TEMPORARY_NAME);
  return [...restored, LEDGER_FILE];
}

/** Lets go of the copies of what is gone, and returns their paths. Needs the write lock. */
export function forget(backup: Backup): string[] {
  const { wiped, lost, outdated, index } = backup;
  if (wiped.length > 0) {
    fs.rmSync(backup.folder, { recursive: true });
    return wiped;
  }
  const files = [...lost, ...outdated];
  backup.saveIndex({ ...index, forgotten: [...index.forgotten, ...lost.map((file) => path.basename(file))] });
  for (const file of files) backup.drop(file);
  return files;
}

export function restoreMissing({ root, folder }: Backup, files: readonly string[], via?: string): string[] {
  const isAbsent = (file: string): boolean => !ifPresent(() => fs.lstatSync(path.join(root, file)));
  const missing = [...new Set(files)].filter(
    (file) => plainFile(path.join(folder, file)) && isAbsent(file) && !leadsOut(root, file),
  );
  // The manifest comes last, for the same reason as the ledger.
  missing.sort((a, b) => Number(a.endsWith("/fcop.json")) - Number(b.endsWith("/fcop.json")));
  for (const file of missing) copyFile(path.join(folder, file), path.join(root, file), via);
  return missing;
}
