import fs from "node:fs";
import path from "node:path";
import { isExpired } from "@/lib/history/retention/pruning";
import type { Workspace } from "@/lib/tasks/workspace";
import { gitWithSnapshots, splitLines } from "@/server/git/run";
import { entriesIn } from "@/server/system/files";
import { SNAPSHOTS_FOLDER } from "@/server/system/paths";

/** The objects from before a day that no newer snapshot needs, nor one of a task that is still in hand. */
export async function listOldSnapshots(root: string, firstDay: string, { ledger }: Workspace): Promise<string[]> {
  const files = entriesIn(path.join(root, SNAPSHOTS_FOLDER)).flatMap(({ name: folder }) =>
    /^[0-9a-f]{2}$/.test(folder)
      ? entriesIn(path.join(root, SNAPSHOTS_FOLDER, folder)).map(({ name }) => `${folder}/${name}`)
      : [],
  );
  const old = files.filter(
    (file) => fs.statSync(path.join(root, SNAPSHOTS_FOLDER, file)).mtime.toISOString() < firstDay,
  );
  if (old.length === 0) return [];
  const isWanted = (task: string): boolean => !isExpired(task, firstDay, ledger);
  const kept = ledger.ofType("delivery").filter(({ task }) => isWanted(task));
  const starts = kept.flatMap(({ commit }) => [commit, `${commit}^`]);
  const listing = await gitWithSnapshots(
    root,
    ["rev-list", "--objects", "--no-walk", "--no-object-names", "--ignore-missing", "--missing=allow-any", "--stdin"],
    `${starts.join("\n")}\n`.trimStart(),
  );
  const needed = new Set(splitLines(listing));
  return old.filter((file) => !needed.has(file.replace("/", ""))).map((file) => `${SNAPSHOTS_FOLDER}/${file}`);
}
