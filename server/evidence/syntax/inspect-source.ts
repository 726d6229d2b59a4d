import type { ProofFinding } from "@/lib/evidence/change/proof";
import { type ChangedFile, inRole } from "@/lib/evidence/proof/changed-file";
import { toFindings } from "@/lib/evidence/proof/findings";
import type { TreeStore } from "@/server/git/tree-store";
import { parseSource } from "./parse";
import { descendants, isComment } from "./languages/tree";

const WHOLE_FILE = /^\W*(@ts-nocheck|eslint-disable\s*\*\/|(ruff|flake8): noqa\s*$|mypy: ignore-errors)/;

/** What the code that a change adds shows without being run. */
export async function inspectSource(
  files: readonly ChangedFile[],
  _job: { store: TreeStore; base: string; delivered: string },
): Promise<ProofFinding[]> {
  const locations = [];
  for (const { path, before, after } of inRole(files, "source")) {
    if (!before || !after) continue;
    for (const { text, line } of descendants(await parseSource(path, after.text)).filter(isComment)) {
      if (!WHOLE_FILE.test(text) || before.text.includes(text)) continue;
      locations.push({ test: "", file: path, line, after: text, message: "A new suppression of a whole file" });
    }
  }
  return toFindings("check_evaded", null, locations);
}
