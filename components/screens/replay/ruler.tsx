import { memo, type ReactNode } from "react";
import { formatAge } from "@/lib/base/age";
import type { Axis, IdleGap } from "@/lib/history/replay/axis";
import { formatClock, formatDay } from "./clock";

const LABEL_PX = 170;
const LEAST_LULL_PX = 4;
const LABELLED_LULL_PX = 48;

/** Times along the top, each with its day where that changes, and a hatched band for each lull. */
export const Ruler = memo(function Ruler({ axis, width }: { axis: Axis; width: number }): ReactNode {
  const toPixel = (at: string): number => axis.shareAt(at) * width;
  const gapWidth = ({ from, to }: IdleGap): number => toPixel(to) - toPixel(from);
  const labelled: string[] = [];
  for (const at of axis.moments) {
    const last = labelled.at(-1);
    if (!last || (toPixel(at) - toPixel(last) >= LABEL_PX && width - toPixel(at) >= LABEL_PX * 0.75)) labelled.push(at);
  }

  return (
    <div
      aria-hidden
      className="pointer-events-none absolute inset-0 text-2xs whitespace-nowrap text-muted tabular-nums"
    >
      {axis.lulls
        .filter((lull) => gapWidth(lull) >= LEAST_LULL_PX)
        .map((lull) => (
          <span
            key={lull.from}
            style={{ left: toPixel(lull.from), width: gapWidth(lull) }}
            className="absolute top-4.5 bottom-0 grid place-items-center bg-[repeating-linear-gradient(135deg,var(--color-wash)_0_2px,transparent_2px_6px)]"
          >
            {gapWidth(lull) >= LABELLED_LULL_PX && (
              <span className="z-1 rounded bg-surface px-1">{formatAge(lull.from, Date.parse(lull.to))} idle</span>
            )}
          </span>
        ))}
      {labelled.map((at, index) => {
        const last = labelled[index - 1];
        return (
          <span key={at} style={{ left: toPixel(at) }} className="absolute inset-y-0 border-l pl-1.5">
            {(!last || formatDay(last) !== formatDay(at)) && <span className="text-ink">{formatDay(at)} </span>}
            {formatClock(at)}
          </span>
        );
      })}
    </div>
  );
});
