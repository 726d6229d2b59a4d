import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import type { Mark } from "@/lib/history/replay/marks";
import { formatClock, formatDayAndClock } from "./clock";
import { MARK_KINDS, MARK_LOOKS, MarkShape } from "./mark-shape";

const MAX_LISTED = 4;

interface MarkButtonProps {
  /** One mark, or several that lie too close to be told apart. */
  marks: readonly [Mark, ...Mark[]];
  shareOf: (at: string) => number;
  onVisit: (mark: Mark) => void;
}

export function MarkButton({ marks, shareOf, onVisit }: MarkButtonProps): ReactNode {
  const rank = ({ kind }: Mark): number => MARK_KINDS.indexOf(kind);
  const lead = marks.reduce((best, mark) => (rank(mark) < rank(best) ? mark : best));
  const listed = marks.slice(0, MAX_LISTED);
  return (
    <Tooltip.Root>
      <Tooltip.Trigger
        data-mark={lead.kind}
        aria-label={`${MARK_LOOKS[lead.kind].label} at ${formatClock(lead.at)}: ${lead.text}`}
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => onVisit(lead)}
        style={{ left: `${100 * shareOf(lead.at)}%` }}
        className="absolute top-0 z-1 grid size-4.5 -translate-x-1/2 place-items-center transition-[scale] hover:scale-125"
      >
        <MarkShape {...lead} />
        {marks.length > 1 && (
          <span className="absolute -top-1 left-3.5 text-[9px] leading-3 text-muted">{marks.length}</span>
        )}
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content
          side="bottom"
          sideOffset={4}
          collisionPadding={12}
          className="z-20 max-w-sm space-y-2 rounded-lg border bg-raised p-2.5 text-xs shadow-xl"
        >
          {listed.map((mark, index) => (
            <div key={index}>
              <p className="flex items-center gap-1.5">
                <MarkShape {...mark} />
                <strong className="font-semibold">{MARK_LOOKS[mark.kind].label}</strong>
                <span className="text-muted tabular-nums">
                  {mark.lane}, {formatDayAndClock(mark.at)}
                </span>
              </p>
              <p className="pl-5 wrap-anywhere">{mark.text}</p>
            </div>
          ))}
          {marks.length > listed.length && <p className="pl-5 text-muted">and {marks.length - listed.length} more</p>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
