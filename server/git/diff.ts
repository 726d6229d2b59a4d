import { pathMatcher } from "@/lib/base/globs";
import { isBookkeeping } from "@/lib/evidence/change/paths";
import { isTestFile } from "@/lib/evidence/change/roles";
import type { Commit } from "@/lib/evidence/change/work";
import type { TaskCommit } from "@/lib/views/tasks/views";
import type { Objects } from "./objects";
import { gitWithSnapshots, splitLines } from "./run";

const SHOW = [
  "show",
  "--format=",
  "--no-renames",
  "--relative",
  "--no-ext-diff",
  "--no-textconv",
  "--src-prefix=a/",
  "--dst-prefix=b/",
];
const SKIP =
  /\.(skip|only|todo)\b|\b(xit|xdescribe|xtest)\(|\bskip: *true|@(pytest\.mark\.(skip|xfail)|unittest\.skip|Disabled|Ignore)|#\[ignore|\bt\.Skip/;

export async function describeCommit(
  root: string,
  commit: Commit,
  owner: TaskCommit["owner"],
  untouched: string[],
): Promise<TaskCommit> {
  const { hash, message, authoredAt, changes } = commit;
  const stats = splitLines(await gitWithSnapshots(root, [...SHOW, "--numstat", "-z", hash, "--"]), "\0").map((line) =>
    line.trimStart().split("\t"),
  );
  const isForbidden = pathMatcher(untouched);
  const lines = (count: string | undefined): number | null => (/^\d+$/.test(count ?? "") ? Number(count) : null);
  const counts = new Map(
    stats.map(([added, removed, ...name]) => [name.join("\t"), { added: lines(added), removed: lines(removed) }]),
  );
  return {
    hash,
    subject: message.split("\n", 1)[0] ?? "",
    at: new Date(authoredAt * 1000).toISOString(),
    owner,
    files: changes.map((change) => ({
      ...change,
      ...(counts.get(change.path) ?? { added: null, removed: null }),
      forbidden: isForbidden(change.path),
    })),
  };
}

/** `file` is a path as it stands, never a pattern. */
export function readPatch(root: string, { hash }: Pick<Commit, "hash">, file?: string): Promise<string> {
  return gitWithSnapshots(root, [
    ...SHOW,
    "--find-renames",
    "--patch",
    hash,
    "--",
    ...(file ? [`:(literal)${file}`] : []),
  ]);
}

/** The test files in which these commits add more skips than they remove. */
export async function newlySkippedIn(commits: readonly Commit[], objects: Objects): Promise<string[]> {
  const inTests = commits.filter(
    ({ parents, changes }) => parents.length < 2 && changes.some(({ path }) => isTestFile(path)),
  );
  if (inTests.length === 0) return [];
  const patches = await objects.ask([
    ...SHOW,
    "-U0",
    "-G(skip|Skip|only|todo|xit|xdescribe|xtest|xfail|Disabled|gnore)",
    ...inTests.map(({ hash }) => hash),
    "--",
  ]);
  const balance = new Map<string, number>();
  let file = "";
  for (const line of splitLines(patches)) {
    if (line.startsWith("+++ ")) file = line.slice("+++ b/".length).trimEnd();
    else if (/^[+-]/.test(line) && SKIP.test(line))
      balance.set(file, (balance.get(file) ?? 0) + (line.startsWith("+") ? 1 : -1));
  }
  return [...balance]
    .filter(([path, added]) => added > 0 && isTestFile(path) && !isBookkeeping(path))
    .map(([path]) => path);
}
