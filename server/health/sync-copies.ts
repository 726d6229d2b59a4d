import fs from "node:fs";
import path from "node:path";
import { holdsEnvelopes } from "@/lib/fcop/folders";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import type { HealthFinding } from "@/lib/views/health/finding";
import { findingOfCopy, type SyncCopy, syncCopiesAmong } from "@/lib/views/health/sync-copies";
import { workspaceFoldersIn } from "@/server/store/locate";
import type { Project } from "@/server/store/project";
import { entriesIn } from "@/server/system/files";
import { LEDGER_FILE, STATE_FOLDER } from "@/server/system/paths";

const OWN_FILES = [SETTINGS_FILE, path.posix.basename(LEDGER_FILE)];

export function syncCopyFindings({ root, workspace }: Project): HealthFinding[] {
  const [folder] = workspaceFoldersIn(root);
  const beside = ["", STATE_FOLDER].flatMap((each) => filesIn(root, each, () => false));
  const copies = [
    ...syncCopiesAmong(beside).filter(({ originalName }) => OWN_FILES.includes(originalName)),
    ...syncCopiesAmong(folder ? filesIn(root, folder, (name) => holdsEnvelopes(name) && !name.startsWith(".")) : []),
  ];
  return copies.map((copy) => {
    const name = workspace.envelopes.at(copy.path)?.name;
    const inLedger = !!name && workspace.ledger.entries.some((entry) => Object.values(entry).includes(name));
    return findingOfCopy(copy, { identical: isIdentical(root, copy), inLedger });
  });
}

/** Plain files only: a link is never followed, compared or moved. */
function filesIn(root: string, folder: string, enters: (name: string) => boolean): string[] {
  try {
    return entriesIn(path.join(root, folder)).flatMap((entry) => {
      const file = path.posix.join(folder, entry.name);
      if (entry.isDirectory()) return enters(entry.name) ? filesIn(root, file, enters) : [];
      return entry.isFile() ? [file] : [];
    });
  } catch {
    // The reader reports a folder that cannot be listed.
    return [];
  }
}

function isIdentical(root: string, { path: copy, original }: SyncCopy): boolean {
  if (!original) return false;
  const [a, b] = [path.join(root, copy), path.join(root, original)];
  try {
    return fs.statSync(a).size === fs.statSync(b).size && fs.readFileSync(a).equals(fs.readFileSync(b));
  } catch {
    // What cannot be read is not known to be the same.
    return false;
  }
}
