import { useState, type ReactNode } from "react";
import { useQuery } from "@/components/store/use-query";
import { RefusalNote } from "@/components/ui/callout";
import { count } from "@/lib/base/words";
import type { CheckRun, CheckSummary } from "@/lib/evidence/checks/run";
import { RunSummary } from "./run-summary";
import { Terminal } from "./terminal";

/** One check: the author's run beside the verifier's, and the output of whichever is asked for. */
export function CheckRows({ task, check }: { task: string; check: CheckSummary }): ReactNode {
  const [openRun, setOpenRun] = useState<string | null>(null);
  const [othersShown, setOthersShown] = useState(false);
  const { name, command, author, verifier, runs } = check;
  const others = runs.filter(({ id }) => id !== author?.id && id !== verifier?.id).reverse();

  function summary(run: CheckRun | null): ReactNode {
    if (!run) return <span className="text-xs leading-5 text-muted">Not run</span>;
    const open = run.id === openRun;
    return <RunSummary key={run.id} run={run} open={open} onToggle={() => setOpenRun(open ? null : run.id)} />;
  }

  return (
    <tbody data-check={name} className="border-t">
      <tr className="align-top *:py-2">
        <th scope="row" className="pr-3 text-left font-normal wrap-anywhere">
          <span className="font-medium">{name}</span>
          <code title={command ?? undefined} className="line-clamp-2 text-2xs text-muted">
            {command ?? "not in the settings"}
          </code>
          {others.length > 0 && (
            <button
              aria-expanded={othersShown}
              className="rounded text-2xs text-accent hover:underline"
              onClick={() => setOthersShown(!othersShown)}
            >
              {count(others.length, "other run")}
            </button>
          )}
        </th>
        <td data-run="author" className="pr-3">
          {summary(author)}
        </td>
        <td data-run="verifier">{summary(verifier)}</td>
      </tr>
      {(othersShown || openRun !== null) && (
        <tr>
          <td colSpan={3} className="space-y-2 pb-2">
            {othersShown && (
              <div className="grid max-h-48 grid-cols-2 gap-3 overflow-y-auto rounded-md bg-canvas p-2.5">
                {others.map(summary)}
              </div>
            )}
            {openRun !== null && <RunOutput key={openRun} task={task} run={openRun} />}
          </td>
        </tr>
      )}
    </tbody>
  );
}

function RunOutput({ task, run }: { task: string; run: string }): ReactNode {
  const { result, refusal } = useQuery("task output", { task, run }, run);
  if (refusal) return <RefusalNote refusal={refusal} />;
  if (!result) return <p className="text-xs text-muted">Reading the output…</p>;
  if (!result.output) return <p className="text-xs text-muted">No output was recorded.</p>;
  return <Terminal label="Recorded output" output={result.output} />;
}
