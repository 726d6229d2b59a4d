import { pathMatcher } from "@/lib/base/globs";
import { code, listed, shellWord, shortHash } from "@/lib/base/words";
import type { Contract } from "@/lib/evidence/change/contract";
import type { Commit, Edit, Work } from "@/lib/evidence/change/work";
import type { EvidenceRow } from "./evidence";
import { doubt, finding, buildRow } from "./row";

export function untouchedRow({ untouched }: Contract, work: Work, since: string): EvidenceRow {
  const pathspecs = untouched.map((pattern) => shellWord(`:(glob)${pattern}`)).join(" ");
  const withoutGit = work.kind === "read" && !work.git;
  const head = {
    fact: "untouched",
    expected: `No change to ${listed(untouched.map(code), 20)}`,
    source: withoutGit ? "disk" : "git",
    reproduce: withoutGit
      ? `find . -type f -newermt ${since}`
      : `git status --short -- ${pathspecs} && git log --oneline --stat -10 -- ${pathspecs}`,
  };
  if (work.kind === "unreadable") return buildRow(head, [doubt(work.why)]);

  const isForbidden = pathMatcher(untouched);
  const breaches = (commits: Commit[] = []): string[] =>
    commits.flatMap(({ hash, changes }) => {
      const paths = changes.filter(({ path }) => isForbidden(path)).map(({ path }) => code(path));
      return paths.length > 0 ? [`${code(shortHash(hash))} changes ${listed(paths)}`] : [];
    });
  const edited = (...editors: Edit["by"][]): string[] => {
    const paths = work.edits.filter(({ path, by }) => editors.includes(by) && isForbidden(path));
    const change = withoutGit ? "Changed since the claim:" : "Uncommitted change to";
    return paths.length > 0 ? [`${change} ${listed(paths.map(({ path }) => code(path)))}`] : [];
  };
  const certain = [...breaches(work.git?.own), ...edited("seen", "alone")];
  const uncertain = [...breaches(work.git?.unattributed), ...edited("unknown")];
  return buildRow(
    head,
    [
      ...certain.map((text) => finding("forbidden_path_changed", text)),
      ...uncertain.map((text) => doubt(`${text}, and it is not known whose that is`)),
    ],
    `${listed(untouched.map(code))} unchanged`,
  );
}
