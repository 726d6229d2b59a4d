import { useCallback, useState, type PointerEvent, type ReactNode } from "react";
import type { Axis } from "@/lib/history/replay/axis";
import type { Replay } from "@/lib/history/replay/replay";
import { formatDayAndClock } from "./clock";
import { Lanes } from "./lanes";
import { Ruler } from "./ruler";
import type { Player } from "./use-player";

export function ReplayTimeline({ replay, axis, player }: { replay: Replay; axis: Axis; player: Player }): ReactNode {
  const [width, setWidth] = useState(0);
  const share = axis.shareAt(player.at);

  const measure = useCallback((track: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setWidth(track.clientWidth));
    observer.observe(track);
    return () => observer.disconnect();
  }, []);

  function scrub({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    player.seek(axis.nearest((clientX - currentTarget.getBoundingClientRect().left) / width));
  }

  function grab(event: PointerEvent): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    scrub(event);
  }

  return (
    <div className="max-h-36 overflow-x-hidden overflow-y-auto pt-1 pr-5 pl-28 select-none">
      <div ref={measure} className="relative isolate min-h-10 pt-4.5 pb-1">
        <Ruler axis={axis} width={width} />
        <div className="pointer-events-none relative z-1 **:data-mark:pointer-events-auto">
          <Lanes replay={replay} axis={axis} width={width} onVisit={player.visit} />
        </div>
        <div
          // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a focused input would switch the page's keys off
          role="slider"
          tabIndex={0}
          aria-label="Moment"
          aria-valuemin={0}
          aria-valuemax={100}
          aria-valuenow={Math.round(100 * share)}
          aria-valuetext={formatDayAndClock(player.at)}
          onPointerDown={grab}
          onPointerMove={scrub}
          className="group absolute inset-0 cursor-ew-resize touch-pan-y outline-none"
        >
          <div style={{ width: `${100 * share}%` }} className="relative h-full border-r-2 border-accent bg-accent/6">
            <span className="absolute top-0 -right-1.5 size-2.5 rounded-full bg-accent ring-accent/35 group-focus-visible:ring-3" />
          </div>
        </div>
      </div>
    </div>
  );
}
