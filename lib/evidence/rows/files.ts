import type { Contract } from "@/lib/evidence/contract";
import type { EvidenceRow } from "@/lib/evidence/evidence";
import { fixedPartOf, matcherOf } from "@/lib/evidence/paths";
import type { Work } from "@/lib/evidence/work";
import { code, listed, shellWord, shortHash } from "@/lib/text/words";
import { doubt, finding, rowOf } from "./row";

export function filesRow({ files }: Contract, work: Work): EvidenceRow {
  const delivered = work.kind === "read" ? work.git?.delivered : null;
  const head = {
    fact: "files",
    expected: `${listed(files.map(code), 20)} in the delivery`,
    source: delivered ? "git" : "disk",
    reproduce: delivered
      ? `git ls-tree -r --name-only ${shortHash(delivered.hash)}`
      : `find ${files.map((file) => shellWord(`./${fixedPartOf(file)}`)).join(" ")} -type f`,
  };
  if (work.kind === "unreadable") return rowOf(head, [doubt(work.why)]);
  const where = delivered ? `in ${code(shortHash(delivered.hash))}` : "on disk";
  const missing = files.filter((pattern) => !work.files.some(matcherOf([pattern])));
  return rowOf(
    head,
    missing.length > 0 ? [finding("files_missing", `Missing ${listed(missing.map(code), 5)} ${where}`)] : [],
    `${listed(files.map(code))} ${where}`,
  );
}
