import { SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { countsText, runLook, SOURCE_WORDS } from "@/components/parts/looks/check";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Sentence } from "@/components/ui/sentence";
import { Time } from "@/components/ui/time";
import { formatDuration } from "@/lib/base/duration";
import type { CheckRun } from "@/lib/evidence/checks/run";

interface RunSummaryProps {
  run: CheckRun;
  /** Its output is on show. */
  open: boolean;
  onToggle: () => void;
}

export function RunSummary({ run, open, onToggle }: RunSummaryProps): ReactNode {
  const { tests, exit, why, durationMs } = run;
  const unnamed = tests ? tests.failed - tests.failing.length : 0;
  return (
    <div className="space-y-0.5 text-xs wrap-anywhere">
      <div className="flex items-center gap-1.5">
        <Badge {...runLook(run)} title={run.current ? undefined : "It ran on other content than the task delivers"} />
        <span className="whitespace-nowrap text-muted tabular-nums">
          {durationMs !== null && formatDuration(durationMs, "run")}
        </span>
        <Button
          variant="quiet"
          size="small"
          aria-label="Output"
          title="Output"
          aria-expanded={open}
          className="-my-0.5 px-1! aria-expanded:bg-wash aria-expanded:text-ink"
          onClick={onToggle}
        >
          <SquareTerminal />
        </Button>
      </div>
      {tests && <p className="font-medium tabular-nums">{countsText(tests)}</p>}
      {!tests && exit.kind === "code" && <p className="font-medium">exit {exit.code}</p>}
      {tests && tests.failing.length > 0 && (
        <ul aria-label="Failing tests" className="space-y-0.5 border-l-2 border-fail/40 pl-1.5 text-fail">
          {tests.failing.map((name, index) => (
            <li key={index}>{name}</li>
          ))}
          {unnamed > 0 && <li className="text-muted">and {unnamed} more</li>}
        </ul>
      )}
      {why && (
        <p className="text-caution">
          <Sentence text={why} />
        </p>
      )}
      <p title={run.agent} className="text-2xs text-muted">
        {run.seat ?? run.agent}, {SOURCE_WORDS[run.source]}, <Time at={run.at} />
      </p>
    </div>
  );
}
