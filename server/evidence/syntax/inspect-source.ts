import { groupedBy } from "@/lib/base/lists";
import type { CodeLocation, ProofFinding } from "@/lib/evidence/change/proof";
import { type ChangedFile, type FileVersion, inRole } from "@/lib/evidence/proof/changed-file";
import { toFindings } from "@/lib/evidence/proof/findings";
import type { TreeStore } from "@/server/git/tree-store";
import { compact, type SyntaxNode } from "./languages/tree";
import { CodeSearch } from "./search";
import { findSigns } from "./signs";
import { readSourceFile, type SourceFile, type Suspect } from "./source-file";
import { listSpecialCases, matchWithTests } from "./special-cases";
import { findNewSuppressions } from "./suppressions";
import { findTestOnlyCode } from "./test-only-code";

const NOT_PRODUCT = /(^|\/)(_*fixtures?_*|testdata|examples?|vendor|node_modules|dist)\/|\.min\.js$/;

/** What the code that a change adds shows without being run. Code that it moves is not new. */
export async function inspectSource(
  files: readonly ChangedFile[],
  { store, delivered }: { store: TreeStore; base: string; delivered: string },
): Promise<ProofFinding[]> {
  const versions = [];
  for (const file of inRole(files, "source", "test", "config").filter(({ path }) => !NOT_PRODUCT.test(path))) {
    versions.push({ before: await read(file, file.before), after: await read(file, file.after) });
  }
  const old = versions.flatMap(({ before }) => before ?? []);
  const isNewSign = unseenIn(old.flatMap(findSigns));
  const isNewCase = unseenIn(old.flatMap(listSpecialCases));
  const oldText = files.map(({ before }) => before?.text).join("\n");
  const search = new CodeSearch(store, delivered);

  const found: (Suspect & { file: SourceFile })[] = [];
  for (const { before, after } of versions) {
    if (!after) continue;
    const suspects = [
      ...findSigns(after).filter(isNewSign),
      ...(before ? findNewSuppressions(before, after) : []),
      ...(await matchWithTests(listSpecialCases(after).filter(isNewCase), search)),
      ...(await findTestOnlyCode(after, oldText, search)),
    ];
    found.push(...suspects.map((suspect) => ({ ...suspect, file: after })));
  }
  return [...groupedBy(found, ({ kind }) => kind)].flatMap(([kind, suspects]) =>
    toFindings(kind, null, suspects.map(locate)),
  );
}

async function read({ path, roles }: ChangedFile, version: FileVersion | null): Promise<SourceFile | undefined> {
  return version ? readSourceFile(path, version.text, roles.includes("source") ? false : undefined) : undefined;
}

/** Each piece of old code excuses one with the same text. */
function unseenIn(old: readonly { node: SyntaxNode }[]): (piece: { node: SyntaxNode }) => boolean {
  const spare = groupedBy(old, ({ node }) => compact(node));
  return ({ node }) => !spare.get(compact(node))?.pop();
}

function locate({ file, node: { line }, message }: Suspect & { file: SourceFile }): CodeLocation {
  return { test: "", file: file.path, line, message, after: file.lines[line - 1]?.trim() };
}
