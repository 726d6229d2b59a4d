import { pathMatcher } from "@/lib/base/globs";
import { code, listed, shellWord, shortHash } from "@/lib/base/words";
import type { Commit, Edit, Work } from "@/lib/evidence/change/work";
import { type EvidenceRow, doubt, finding, buildRow, type RowRule } from "./row";

export const untouchedRows: RowRule = ({ terms, work, since }) =>
  terms?.untouched.length ? [untouchedRow(terms.untouched, work, since)] : [];

function untouchedRow(untouched: string[], work: Work, since: string): EvidenceRow {
  const pathspecs = untouched.map((pattern) => shellWord(`:(glob)${pattern}`)).join(" ");
  const withoutGit = work.kind === "read" && !work.git;
  const head = {
    fact: "untouched",
    expected: `No change to ${listed(untouched.map(code), 20)}`,
    source: withoutGit ? "disk" : "git",
    reproduce: withoutGit
      ? `find . -type f -newermt ${since}`
      : `git status --short -- ${pathspecs} && git log --oneline --stat -10 -- ${pathspecs}`,
    data: { forbidden: untouched },
  };
  if (work.kind === "unreadable") return buildRow(head, [doubt(work.why)]);

  const isForbidden = pathMatcher(untouched);
  const breaches = (commits: Commit[] = []): { text: string; paths: string[] }[] =>
    commits.flatMap(({ hash, changes }) => {
      const paths = changes.map(({ path }) => path).filter(isForbidden);
      return paths.length > 0 ? [{ text: `${code(shortHash(hash))} changes ${listed(paths.map(code))}`, paths }] : [];
    });
  const edited = (...editors: Edit["by"][]): { text: string; paths: string[] }[] => {
    const paths = work.edits.flatMap(({ path, by }) => (editors.includes(by) && isForbidden(path) ? path : []));
    const change = withoutGit ? "Changed since the claim:" : "Uncommitted change to";
    return paths.length > 0 ? [{ text: `${change} ${listed(paths.map(code))}`, paths }] : [];
  };
  const certain = [...breaches(work.git?.own), ...edited("seen", "alone")];
  const uncertain = [...breaches(work.git?.unattributed), ...edited("unknown")];
  return buildRow(
    head,
    [
      ...certain.map(({ text, paths }) => finding("forbidden_path_changed", text, paths)),
      ...uncertain.map(({ text, paths }) => doubt(`${text}, and it is not known whose that is`, paths)),
    ],
    `${listed(untouched.map(code))} unchanged`,
  );
}
