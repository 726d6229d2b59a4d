import fs from "node:fs";
import path from "node:path";
import { addUnder } from "@/lib/base/lists";
import { code, count } from "@/lib/base/words";
import type { Repair } from "@/lib/views/health/finding";
import { forget, restore } from "@/server/store/backup-restore";
import { dropOwnCache } from "@/server/store/caches";
import type { Project } from "@/server/store/project";
import { makeOwnFolder } from "@/server/system/files";
import { PARSED_CACHE, PENDING_FILE, SET_ASIDE_FOLDER } from "@/server/system/paths";
import { restoreHooks } from "./lost-hooks";
import { syncCopyFindings } from "./sync-copies";

const NAMED_FILES = 10;

/** Does only what loses nothing and decides nothing. Needs the write lock. */
export async function repair(project: Project, at: Date): Promise<Repair[]> {
  const folder = `${SET_ASIDE_FOLDER}/${at.toISOString().replace(/[:.]/g, "-")}`;
  const restored = await restoreRecords(project, folder);
  const finished = project.finishedWrite ? [{ path: PENDING_FILE, did: "Finished the interrupted write" }] : [];
  const copies = syncCopyFindings(project).flatMap((finding) => (finding.repairable ? [finding.path] : []));
  for (const copy of copies) {
    makeOwnFolder(project.root, path.posix.dirname(`${folder}/${copy}`));
    fs.renameSync(path.join(project.root, copy), path.join(project.root, folder, copy));
    project.backup?.drop(copy);
  }
  project.reread(copies);
  return [
    ...restorations(restored),
    ...restoreHooks(project.workspace.ledger),
    ...finished,
    ...project.finishedMoves.map((task) => ({ path: task, did: "Finished the interrupted move" })),
    ...copies.map((copy) => ({ path: copy, did: `Set this identical copy aside in ${code(folder)}` })),
  ];
}

/** Brings back what the backup holds and the project lacks, and returns the paths. */
async function restoreRecords(project: Project, asideFolder: string): Promise<string[]> {
  const { backup, upkeep, isWiped } = project;
  if (!backup || !upkeep) return [];
  const restored = isWiped ? restore(backup, asideFolder) : [];
  if (isWiped) await project.resume();
  // Only a workspace that is in use again shows which of its tasks are outdated.
  upkeep.update([], true);
  restored.push(...restore(backup, asideFolder));
  await project.resume();
  return restored;
}

/** Takes what is gone to be gone on purpose. Needs the write lock. */
export function forgetMissing(project: Project): Repair[] {
  const forgotten = project.backup ? forget(project.backup) : [];
  dropOwnCache(project.root, PARSED_CACHE);
  project.reread([]);
  return forgotten.map((file) => ({ path: file, did: "Dropped its backup" }));
}

/** A few files are named. More are counted by their top folder. */
function restorations(files: readonly string[]): Repair[] {
  const groups = new Map<string, string[]>();
  for (const file of files) addUnder(groups, files.length > NAMED_FILES ? file.replace(/\/.*/, "/") : file, file);
  return [...groups].map(([place, { length }]) => ({
    path: place,
    did: `Restored ${count(length, "file")} from the backup`,
  }));
}
