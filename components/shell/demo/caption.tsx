import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Sentence } from "@/components/ui/sentence";
import type { DemoControl, DemoState } from "@/lib/api/demo";

export interface DemoProps {
  demo: DemoState;
  direct: (control: DemoControl) => void;
}

export function Caption({ demo, direct }: DemoProps): ReactNode {
  const { cue, held, busy, source } = demo;
  return (
    <div className="flex min-w-0 flex-1 flex-col justify-between gap-0.5 lg:min-h-20">
      <div aria-live="polite">
        <div className="flex min-h-6 flex-wrap items-center gap-x-2.5 gap-y-1">
          <span data-clock className="rounded bg-accent px-1.5 font-semibold text-surface tabular-nums">
            {cue.clock}
          </span>
          <h2 className="text-base font-semibold tracking-tight">{cue.title}</h2>
          {cue.invites && !cue.last && !busy && (
            <>
              {held ? (
                <span className="font-medium text-accent">Your call: Block or Release, under the evidence.</span>
              ) : (
                <Button variant="primary" size="small" onClick={() => direct({ type: "hold" })}>
                  Take PM’s place
                </Button>
              )}
              <Button size="small" onClick={() => direct({ type: "step" })}>
                Let PM decide
              </Button>
            </>
          )}
        </div>
        <p className="mt-0.5">
          <Sentence text={cue.text} />
        </p>
      </div>
      <p className="text-2xs text-muted">
        A re-enactment of {source}. The agents are scripted; the commits, tests and verdicts are real.
      </p>
    </div>
  );
}
