import clsx from "clsx";
import { LoaderCircle, Pause, Play, RotateCcw, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Segmented, type Segment } from "@/components/ui/segmented";
import { SPEEDS, type StoryName } from "@/lib/api/demo";
import type { DemoProps } from "./caption";

const INCIDENTS: Segment<StoryName>[] = [
  { value: "wp13", label: "A false “done”" },
  { value: "seats", label: "A seat given up" },
  { value: "bent", label: "A bent test" },
];

export function Controls({ demo, direct }: DemoProps): ReactNode {
  const { story, clocks, cue, busy, speed } = demo;
  const runs = demo.playing && !demo.held && !cue.last;
  return (
    <div className="flex shrink-0 flex-wrap gap-1.5 lg:flex-col lg:items-end lg:justify-between">
      <div className="flex flex-wrap items-center gap-1.5">
        <Button
          size="small"
          className="w-18"
          disabled={cue.last}
          onClick={() => direct({ type: runs ? "pause" : "play" })}
        >
          {runs ? <Pause /> : <Play />}
          {runs ? "Pause" : "Play"}
        </Button>
        <Button size="small" disabled={busy || cue.last} onClick={() => direct({ type: "step" })}>
          {busy ? <LoaderCircle className="motion-safe:animate-spin" /> : <StepForward />}
          Step
        </Button>
        <Button size="small" onClick={() => direct({ type: "start", story })}>
          <RotateCcw />
          Restart
        </Button>
        <Segmented
          label="Speed"
          segments={SPEEDS.map((value) => ({ value, label: `${value}×` }))}
          value={speed}
          onChange={(chosen) => direct({ type: "speed", speed: chosen })}
        />
      </div>
      <Segmented
        label="Incident"
        segments={INCIDENTS}
        value={story}
        onChange={(chosen) => direct({ type: "start", story: chosen })}
      />
      <ol aria-label="The story’s clock" className="flex gap-3 text-2xs text-muted tabular-nums max-lg:hidden">
        {clocks.map((clock) => (
          <li
            key={clock}
            aria-current={clock === cue.clock}
            className={clsx(clock === cue.clock && "font-semibold text-accent")}
          >
            {clock}
          </li>
        ))}
      </ol>
    </div>
  );
}
