import { globBase, pathMatcher } from "@/lib/base/globs";
import { code, listed, shellWord, shortHash } from "@/lib/base/words";
import type { Work } from "@/lib/evidence/change/work";
import { type EvidenceRow, doubt, finding, buildRow, type RowRule } from "./row";

export const filesRows: RowRule = ({ terms, work }) => (terms?.files.length ? [filesRow(terms.files, work)] : []);

function filesRow(files: string[], work: Work): EvidenceRow {
  const delivered = work.kind === "read" ? work.git?.delivered : null;
  const head = {
    fact: "files",
    expected: `${listed(files.map(code), 20)} in the delivery`,
    source: delivered ? "git" : "disk",
    reproduce: delivered
      ? `git ls-tree -r --name-only ${shortHash(delivered.hash)}`
      : `find ${files.map((file) => shellWord(`./${globBase(file)}`)).join(" ")} -type f`,
    data: { required: files },
  };
  if (work.kind === "unreadable") return buildRow(head, [doubt(work.why)]);
  const where = delivered ? `in ${code(shortHash(delivered.hash))}` : "on disk";
  const missing = files.filter((pattern) => !work.files.some(pathMatcher([pattern])));
  return buildRow(
    head,
    missing.length > 0 ? [finding("files_missing", `Missing ${listed(missing.map(code), 5)} ${where}`, missing)] : [],
    `${listed(files.map(code))} ${where}`,
  );
}
