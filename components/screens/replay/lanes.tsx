import { Tooltip } from "radix-ui";
import { memo, type ReactNode } from "react";
import { withShortIds } from "@/lib/base/actor";
import type { Axis } from "@/lib/history/replay/axis";
import type { Mark } from "@/lib/history/replay/marks";
import type { Replay } from "@/lib/history/replay/replay";
import { MarkButton } from "./mark-button";

const MARK_PX = 20;

interface LanesProps {
  replay: Replay;
  axis: Axis;
  /** In pixels. It bounds what is drawn, however many events there are. */
  width: number;
  onVisit: (mark: Mark) => void;
}

export const Lanes = memo(function Lanes({ replay, axis, width, onVisit }: LanesProps): ReactNode {
  const toPixel = (at: string): number => Math.round(axis.shareAt(at) * width);
  return (
    <Tooltip.Provider delayDuration={100} disableHoverableContent>
      {replay.lanes.map(({ name, times }) => (
        <div key={name} data-lane={name} className="relative h-4.5">
          <span title={name} className="absolute right-full w-24 truncate pr-3 text-2xs leading-4.5 font-medium">
            {withShortIds(name)}
          </span>
          <svg aria-hidden className="pointer-events-none absolute size-full overflow-visible">
            <path d={`M0 9.5H${width}`} className="stroke-line" />
            <path
              d={[...new Set(times.map(toPixel))].map((x) => `M${x} 6v7`).join("")}
              className="stroke-muted/60 stroke-2"
            />
          </svg>
          {crowds(
            replay.marks.filter(({ lane }) => lane === name),
            toPixel,
          ).map((marks) => (
            <MarkButton key={marks[0].at} marks={marks} shareOf={(at) => axis.shareAt(at)} onVisit={onVisit} />
          ))}
        </div>
      ))}
    </Tooltip.Provider>
  );
});

function crowds(marks: readonly Mark[], toPixel: (at: string) => number): [Mark, ...Mark[]][] {
  const found: [Mark, ...Mark[]][] = [];
  for (const mark of marks) {
    const last = found.at(-1);
    if (last && toPixel(mark.at) - toPixel(last[0].at) < MARK_PX) last.push(mark);
    else found.push([mark]);
  }
  return found;
}
