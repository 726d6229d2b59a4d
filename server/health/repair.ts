import fs from "node:fs";
import path from "node:path";
import { code } from "@/lib/base/words";
import type { Repair } from "@/lib/views/health/finding";
import type { Project } from "@/server/store/project";
import { PENDING_FILE, SET_ASIDE_FOLDER } from "@/server/system/paths";
import { syncCopyFindings } from "./sync-copies";

/** Does only what loses nothing and decides nothing. Needs the write lock. */
export function repair(project: Project, at: Date): Repair[] {
  const finished = project.finishedWrite ? [{ path: PENDING_FILE, did: "Finished the interrupted write" }] : [];
  const folder = `${SET_ASIDE_FOLDER}/${at.toISOString().replace(/[:.]/g, "-")}`;
  const copies = syncCopyFindings(project).flatMap((finding) => (finding.repairable ? [finding.path] : []));
  for (const copy of copies) {
    const target = path.join(project.root, folder, copy);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.renameSync(path.join(project.root, copy), target);
  }
  project.reread(copies);
  return [
    ...finished,
    ...project.finishedMoves.map((task) => ({ path: task, did: "Finished the interrupted move" })),
    ...copies.map((copy) => ({ path: copy, did: `Set this identical copy aside in ${code(folder)}` })),
  ];
}
