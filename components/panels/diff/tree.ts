import { groupedBy } from "@/lib/base/lists";
import type { FileDiff } from "@/lib/evidence/change/diff";

export interface TreeRow {
  /** Of the file, or of the folder with a slash at its end. */
  path: string;
  name: string;
  depth: number;
  file?: FileDiff;
}

/** Folders before files, as editors list them. A folder that holds only another shares its row. */
export function treeRows(files: readonly FileDiff[], folder = "", depth = 0): TreeRow[] {
  const groups = groupedBy(files, (file) => /^[^/]*\/?/.exec(file.path.slice(folder.length))?.[0] ?? "");
  const isFolder = (name: string): boolean => name.endsWith("/");
  return [...groups]
    .sort(([a], [b]) => Number(isFolder(b)) - Number(isFolder(a)) || a.localeCompare(b, "en", { numeric: true }))
    .flatMap(([name, inside]): TreeRow[] => {
      const path = folder + name;
      if (!isFolder(name)) return [{ path, name, depth, file: inside[0] }];
      const rows = treeRows(inside, path, depth + 1);
      const [only, ...others] = rows.filter((row) => row.depth === depth + 1);
      if (!only || only.file || others.length > 0) return [{ path, name, depth }, ...rows];
      return rows.map((row) => ({ ...row, name: row === only ? name + row.name : row.name, depth: row.depth - 1 }));
    });
}
