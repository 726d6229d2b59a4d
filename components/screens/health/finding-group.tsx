import { Info, TriangleAlert, Wrench } from "lucide-react";
import { useState, type ReactNode } from "react";
import { problemKey } from "@/components/parts/problem-text";
import { SettingsEdit } from "@/components/parts/settings-edit";
import { TaskAnchor } from "@/components/parts/task-anchor";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CommandLine } from "@/components/ui/command-line";
import { Total } from "@/components/ui/heading";
import { Sentence } from "@/components/ui/sentence";
import { type HealthFinding, isProblem } from "@/lib/views/health/finding";

const FIRST = 5;
const MORE = 50;

export function FindingGroup({ title, findings }: { title: string; findings: HealthFinding[] }): ReactNode {
  const [limit, setLimit] = useState(FIRST);
  return (
    <section aria-label={title} className="overflow-hidden rounded-lg border bg-surface">
      <h3 className="flex items-center gap-2 px-3.5 py-2 text-xs font-semibold">
        {findings.some(isProblem) ? <TriangleAlert className="text-caution" /> : <Info className="text-muted" />}
        <span>
          {title}
          <Total value={findings.length} />
        </span>
      </h3>
      <ul>
        {findings.slice(0, limit).map((finding) => (
          <FindingRow key={problemKey(finding)} finding={finding} />
        ))}
      </ul>
      {findings.length > limit && (
        <div className="border-t p-1.5">
          <Button variant="quiet" size="small" onClick={() => setLimit(limit + MORE)}>
            Show {Math.min(MORE, findings.length - limit)} more
          </Button>
        </div>
      )}
    </section>
  );
}

function FindingRow({ finding }: { finding: HealthFinding }): ReactNode {
  const { code, path, cause, remedy, command, task, repairable } = finding;
  return (
    <li data-problem={code} className="space-y-1.5 border-t px-3.5 py-3 text-xs wrap-anywhere">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <code className="mr-auto font-medium">{path}</code>
        {repairable && <Badge tone="accent" icon={Wrench} label="Safe to repair" />}
        {task && <TaskAnchor task={task}>Open task</TaskAnchor>}
      </div>
      <p>
        <Sentence text={cause} />
      </p>
      <p className="text-muted">
        <Sentence text={remedy} />
      </p>
      {command && <CommandLine command={command} />}
      {code === "settings_waiting" && <SettingsEdit problem={{ code, path, cause, remedy }} />}
    </li>
  );
}
