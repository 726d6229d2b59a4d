import { pathMatcher } from "@/lib/base/globs";
import { code, listed, shortHash } from "@/lib/base/words";
import type { Change } from "./change/change";
import { isTestFile } from "./change/roles";
import type { GitWork, Work } from "./change/work";
import type { Checks } from "./checks/run";
import { commandNotices } from "./rows/commands";
import { proofNotices } from "./rows/proof";
import type { Notice } from "./rows/row";

export function listNotices(change: Change, checks: Checks): Notice[] {
  const { work } = change;
  const git = work.kind === "read" ? work.git : null;
  return [
    ...(git && work.kind === "read" ? commitNotices(change, git, work.files) : []),
    ...notice("edits_elsewhere", "Changed in the main checkout since the claim, and not delivered", unseenStrays(work)),
    ...notice(
      "unattributed_changes",
      "Changed meanwhile, and unattributed",
      (work.kind === "read" && work.unattributed) || [],
    ),
    ...mixedResults(checks),
    ...proofNotices(change),
    ...commandNotices(change),
  ];
}

function commitNotices(
  { terms }: Change,
  { own, unattributed, delivered, newlySkipped }: GitWork,
  present: string[],
): Notice[] {
  const changes = own.flatMap((commit) => commit.changes);
  // Own commits are newest first, so a path's first change is its last word, and its last change its first.
  const deletedTests = [...new Set(changes.map(({ path }) => path))].filter((file) => {
    const history = changes.filter(({ path }) => path === file);
    return isTestFile(file) && history[0]?.status === "deleted" && history.at(-1)?.status !== "added";
  });
  const unchanged = (delivered ? (terms?.files ?? []) : []).filter((pattern) => {
    const matches = pathMatcher([pattern]);
    return present.some(matches) && !changes.some(({ path }) => matches(path));
  });
  const later = delivered ? own.slice(0, own.indexOf(delivered)).filter((commit) => commit.changes.length > 0) : [];
  const hashes = (commits: GitWork["own"]): string[] => commits.map(({ hash }) => shortHash(hash));
  return [
    ...notice("tests_deleted", "Test files deleted", deletedTests),
    ...notice("tests_skipped", "Tests newly skipped in", newlySkipped),
    ...notice("required_path_unchanged", "Required, but not changed by this task", unchanged),
    ...notice("later_commits", "Made after the reported commit, and not delivered", hashes(later)),
    ...notice("unattributed_commits", "Commits that no task is known to own", hashes(unattributed)),
  ];
}

function unseenStrays(work: Work): string[] {
  return work.kind === "read" ? work.strayEdits.filter(({ isSeen }) => !isSeen).map(({ path }) => path) : [];
}

function mixedResults({ checks }: Checks): Notice[] {
  return checks.flatMap(({ name, runs }) => {
    const known = runs.filter(({ current, result }) => current && result !== "unknown");
    const passed = known.filter(({ result }) => result === "passed").length;
    const isMixed = passed > 0 && passed < known.length;
    return isMixed
      ? [{ code: "mixed_results", text: `${name} passed ${passed} of ${known.length} runs on the same content` }]
      : [];
  });
}

function notice(name: string, lead: string, items: readonly string[]): Notice[] {
  return items.length > 0 ? [{ code: name, text: `${lead}: ${listed(items.map(code))}` }] : [];
}
