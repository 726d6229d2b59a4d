import path from "node:path";
import { isSetUpFile } from "@/lib/evidence/change/paths";
import { isConfigFile, isProse, isTestFile } from "@/lib/evidence/change/roles";
import type { ChangedFile, FileRole, FileVersion } from "@/lib/evidence/proof/changed-file";
import { findTests } from "@/server/evidence/syntax/find-tests";
import { findMixedFormat } from "@/server/evidence/syntax/mixed-files";
import type { Replacement, TreeChange, TreeEntry, TreeStore } from "@/server/git/tree-store";

const MAX_TEXT_BYTES = 1_000_000;

/** A change between two trees, and how to put the tests of each with the source of the other. */
export interface TreeDiff {
  files: ChangedFile[];
  /** For the delivered tree. Paths are from the top of the repository. */
  oldTests: [string, Replacement][];
  /** For the base. */
  newTests: [string, Replacement][];
}

/** `scripts` are the files that the checks start. Like a runner's configuration, they go with the tests. */
export async function readTreeDiff(
  store: TreeStore,
  [base, delivered]: [base: string, delivered: string],
  scripts: ReadonlySet<string>,
): Promise<TreeDiff> {
  const fromRoot = (change: TreeChange): string => path.posix.relative(store.prefix, change.path);
  const changes = (await store.diff(base, delivered)).filter((change) => !isSetUpFile(fromRoot(change)));
  const blobs = await store.blobs(
    changes.flatMap(({ before, after }) => [before?.hash ?? [], after?.hash ?? []].flat()),
  );
  const diff: TreeDiff = { files: [], oldTests: [], newTests: [] };

  for (const change of changes) {
    const file = fromRoot(change);
    const read = async (entry: TreeEntry | null): Promise<FileVersion | null> => {
      const bytes = entry && blobs.get(entry.hash);
      const text = bytes && bytes.length <= MAX_TEXT_BYTES && !bytes.includes(0) ? bytes.toString() : "";
      return entry && { text, tests: await findTests(file, text) };
    };
    const [before, after] = [await read(change.before), await read(change.after)];
    const role = scripts.has(file) ? "config" : roleByPath(file);
    const roles: FileRole[] = [role];
    const mixed = role === "source" && findMixedFormat(file);
    if (role === "test" || role === "config") {
      diff.oldTests.push([change.path, change.before]);
      diff.newTests.push([change.path, change.after]);
    } else if (mixed && before && after) {
      const split = await mixed.split(before.text, after.text);
      if (split.changesTests) {
        roles.splice(0, split.changesSource ? 0 : 1, mixed.role);
        diff.oldTests.push([change.path, { text: split.newSourceOldTests }]);
        diff.newTests.push([change.path, { text: split.oldSourceNewTests }]);
      }
    } else if (mixed && (before ?? after)?.tests.length) roles.push(mixed.role);
    diff.files.push({ path: file, status: change.status, roles, before, after });
  }
  return diff;
}

function roleByPath(file: string): FileRole {
  if (isConfigFile(file)) return "config";
  if (isTestFile(file)) return "test";
  return isProse(file) ? "prose" : "source";
}
