import colors from "picocolors";
import { count, shortHash } from "@/lib/base/words";
import { describeRun } from "@/lib/evidence/checks/result";
import type { Checked, CheckRun, Checks } from "@/lib/evidence/checks/run";
import type { TaskCommit } from "@/lib/views/tasks/views";
import { paragraphs, table } from "./layout";

const RESULTS: Record<CheckRun["result"], string> = {
  passed: colors.green("✓"),
  failed: colors.red("✗"),
  unknown: colors.yellow("?"),
};

export function renderChecked({ runs, note }: Checked): string {
  const seconds = ({ durationMs }: CheckRun): string =>
    durationMs === null ? "" : `${(durationMs / 1000).toFixed(1)} s`;
  return paragraphs(
    table(runs.map((run) => [`${RESULTS[run.result]} ${run.name}`, colors.dim(seconds(run)), describeRun(run)])),
    note,
  );
}

/** The claim, the author's run and the verifier's, side by side. */
export function renderChecks({ claimedTests, checks, sources }: Checks): string {
  if (checks.length === 0) return "";
  const cell = (run: CheckRun | null): string =>
    run
      ? `${RESULTS[run.result]} ${describeRun(run)}${run.current ? "" : colors.yellow(" (stale)")}`
      : colors.dim("not run");
  const claim = claimedTests === null ? "" : `The report claims ${count(claimedTests, "test")}. `;
  const rows = checks.map(({ name, author, verifier }) => [name, cell(author), cell(verifier)]);
  return `${table(rows, ["CHECK", "AUTHOR'S RUN", "VERIFIER'S FRESH RUN"], { overflow: "wrap" })}\n${claim}${count(sources.length, "independent source")}.`;
}

export function renderCommits(commits: TaskCommit[]): string {
  if (commits.length === 0) return "No commits.";
  return paragraphs(
    ...commits.map(({ hash, subject, owner, files }) => {
      const rows = files.map(({ path, added, removed, forbidden }) => [
        `  ${path}`,
        added === null ? "binary" : `+${added} -${removed}`,
        forbidden ? colors.red("do not touch") : "",
      ]);
      return `${colors.bold(shortHash(hash))} ${subject}${owner === "own" ? "" : colors.yellow(" (unattributed)")}\n${table(rows)}`;
    }),
  );
}
