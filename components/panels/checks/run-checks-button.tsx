import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useReadOnly, useWriteBarrier } from "@/components/store/context";
import { useLiveRun, useLiveRuns } from "@/components/store/live-runs";
import { Button } from "@/components/ui/button";
import { useShortcut } from "@/components/ui/use-shortcut";
import { shortHash } from "@/lib/base/words";
import type { TaskDetail } from "@/lib/views/tasks/views";

export function RunChecksButton({ detail }: { detail: TaskDetail }): ReactNode {
  const runs = useLiveRuns();
  const running = useLiveRun(detail.name)?.reply === null;
  const barrier = useWriteBarrier();
  const readOnly = useReadOnly();
  const offered = !readOnly && detail.checks.checks.length > 0 && detail.acceptance !== "void";
  const enabled = offered && !running && barrier === null;
  const start = (): void => void runs.start(detail);
  useShortcut("C", start, enabled);

  if (!offered) return null;
  return (
    <Button
      shortcut="C"
      disabled={!enabled}
      title={detail.delivered ? `In a fresh checkout of ${shortHash(detail.delivered)}` : "On the working files"}
      className="mr-auto"
      onClick={start}
    >
      <Play />
      <span>
        Run <span className="@max-md:sr-only">checks</span>
      </span>
    </Button>
  );
}
