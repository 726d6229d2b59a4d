import fs from "node:fs";
import path from "node:path";
import { holdsEnvelopes } from "@/lib/fcop/folders";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import type { HealthFinding } from "@/lib/views/health/finding";
import { findingOfCopy, type SyncCopy, syncCopiesAmong } from "@/lib/views/health/sync-copies";
import { listFolder } from "@/server/store/folder-listing";
import { workspaceFoldersIn } from "@/server/store/locate";
import type { Project } from "@/server/store/project";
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
    const inLedger = !!name && (workspace.ledger.hasFiled(name) || workspace.ledger.about(name).length > 0);
    return findingOfCopy(copy, { identical: isIdentical(root, copy), inLedger });
  });
}

/** Plain files only: a link is never followed, compared or moved. */
function filesIn(root: string, folder: string, enters: (name: string) => boolean): string[] {
  try {
    const { files, folders } = listFolder(root, folder);
    const inner = folders.filter(enters).flatMap((name) => filesIn(root, path.posix.join(folder, name), enters));
    return [...files.map((name) => (folder ? `${folder}/${name}` : name)), ...inner];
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
