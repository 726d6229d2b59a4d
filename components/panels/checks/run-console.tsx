import { LoaderCircle, X } from "lucide-react";
import type { ReactNode } from "react";
import { resultLook } from "@/components/parts/looks/check";
import { type LiveRun, useLiveRun, useLiveRuns } from "@/components/store/live-runs";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Sentence } from "@/components/ui/sentence";
import { Terminal } from "./terminal";

function headline({ reply, cancelled, fresh }: LiveRun): string {
  if (cancelled) return reply ? "Cancelled" : "Cancelling…";
  if (reply) return reply.ok ? "Finished" : "No result";
  return `Running checks ${fresh ? "in a fresh checkout" : "on the working files"}`;
}

/** The run that this page began for a task, by its name. It stands under the tabs, whichever is open. */
export function RunConsole({ task }: { task: string }): ReactNode {
  const runs = useLiveRuns();
  const run = useLiveRun(task);
  if (!run) return null;
  const { reply, output } = run;
  const checked = reply?.ok ? reply.result : null;

  return (
    <section aria-label="Check run" className="shrink-0 space-y-1.5 border-t bg-canvas px-5 py-2">
      <div className="flex items-start gap-2">
        <output className="flex min-h-6 min-w-0 flex-1 flex-wrap items-center gap-1.5 text-xs font-semibold">
          {!reply && <LoaderCircle className="text-accent motion-safe:animate-spin" />}
          <span className="mr-1">{headline(run)}</span>
          {checked?.runs.map(({ id, name, result }) => (
            <Badge key={id} {...resultLook(result)} label={`${name} ${result}`} />
          ))}
        </output>
        {reply ? (
          <Button variant="quiet" size="small" aria-label="Close the output" onClick={() => runs.dismiss(task)}>
            <X />
          </Button>
        ) : (
          <Button size="small" disabled={run.cancelled} onClick={run.cancel}>
            Cancel
          </Button>
        )}
      </div>
      {reply && !reply.ok && <RefusalNote refusal={reply.error} />}
      {checked?.note && (
        <p className="text-xs text-muted">
          <Sentence text={checked.note} />
        </p>
      )}
      {output && <Terminal label="Live output" output={output} />}
    </section>
  );
}
