import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Heading } from "@/components/ui/heading";
import { withShortIds } from "@/lib/base/actor";
import { count } from "@/lib/base/words";
import type { CheckRun, Checks } from "@/lib/evidence/checks/run";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { CheckRows } from "./check-rows";

/** What was said beside what was measured, and by whom. */
export function ChecksPane({ detail }: { detail: TaskDetail }): ReactNode {
  const { checks, sources } = detail.checks;
  if (checks.length === 0) return null;
  return (
    <section aria-label="Checks" className="space-y-1.5">
      <div className="flex flex-wrap items-center gap-2">
        <Heading>Checks</Heading>
        <Badge
          tone="outline"
          label={count(sources.length, "independent source")}
          title="Many runs by one agent are one source, and a claim is none"
        />
        <span className="text-xs wrap-anywhere text-muted">{withShortIds(sources.join(", "))}</span>
      </div>
      <table className="w-full table-fixed">
        <thead className="text-left text-2xs text-muted">
          <tr className="*:pb-1 *:font-normal">
            <th className="w-[26%]">Author’s claim</th>
            <th>Author’s run</th>
            <th>Verifier’s fresh run</th>
          </tr>
        </thead>
        <Totals {...detail.checks} />
        {checks.map((check) => (
          <CheckRows key={check.name} task={detail.path} check={check} />
        ))}
      </table>
    </section>
  );
}

function passedIn(runs: readonly (CheckRun | null)[]): ReactNode {
  const counts = runs.flatMap((run) => (run?.current && run.tests ? [run.tests] : []));
  if (counts.length === 0) return <span className="text-xs text-muted">No count</span>;
  const sum = (kind: "passed" | "failed"): number => counts.reduce((total, tests) => total + tests[kind], 0);
  return (
    <>
      <Figure value={sum("passed")} words="passed" />
      {sum("failed") > 0 && <span className="ml-2 text-xs font-medium text-fail">{sum("failed")} failed</span>}
    </>
  );
}

function Totals({ claimedTests, checks }: Checks): ReactNode {
  return (
    <tbody className="border-t">
      <tr className="align-baseline *:py-1.5">
        <td data-total="claimed">
          {claimedTests === null ? (
            <span className="text-xs text-muted">No count</span>
          ) : (
            <Figure value={claimedTests} words="claimed" />
          )}
        </td>
        <td data-total="author">{passedIn(checks.map((check) => check.author))}</td>
        <td data-total="verifier">{passedIn(checks.map((check) => check.verifier))}</td>
      </tr>
    </tbody>
  );
}

function Figure({ value, words }: { value: number; words: string }): ReactNode {
  return (
    <>
      <span className="text-lg font-semibold tabular-nums">{value}</span>{" "}
      <span className="text-xs text-muted">{words}</span>
    </>
  );
}
