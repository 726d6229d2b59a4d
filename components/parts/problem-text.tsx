import type { ReactNode } from "react";
import { Sentence } from "@/components/ui/sentence";
import type { Problem } from "@/lib/tasks/workspace";
import type { HealthFinding } from "@/lib/views/health/finding";

export function problemKey({ code, path, cause }: HealthFinding): string {
  // A waiting edit stays one problem, however often it is edited again.
  return code === "settings_waiting" ? code : `${code} ${path} ${cause}`;
}

export function ProblemText({ problem }: { problem: Problem }): ReactNode {
  return (
    <div data-problem={problem.code} className="space-y-1 text-xs wrap-anywhere">
      <p className="font-medium">
        <Sentence text={problem.cause} />
      </p>
      <p>
        <code>{problem.path}</code>
      </p>
      <p className="text-muted">
        <Sentence text={problem.remedy} />
      </p>
    </div>
  );
}
