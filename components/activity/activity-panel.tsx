import { ChevronsDownUp, ChevronsUpDown } from "lucide-react";
import { useState, type CSSProperties, type PointerEvent, type ReactNode } from "react";
import { useMoment } from "@/components/store/moment";
import { useThrottled } from "@/components/store/use-throttled";
import { Button } from "@/components/ui/button";
import { Heading } from "@/components/ui/heading";
import { EventList } from "./event-list";
import { FilterBar } from "./filter-bar";
import { NO_FILTERS, queryOf } from "./filters";

const TYPING_MS = 250;
/** In hundredths of the window's height. */
const HEIGHT = { least: 12, usual: 24, tall: 60, most: 70 };

/** `task` is the selected task's name. */
export function ActivityPanel({ task }: { task: string | null }): ReactNode {
  const [filters, setFilters] = useState(NO_FILTERS);
  const [height, setHeight] = useState(HEIGHT.usual);
  const [controls, setControls] = useState<HTMLElement | null>(null);
  const search = useThrottled(filters.search, TYPING_MS);
  const query = queryOf({ ...filters, search }, task);
  const question = JSON.stringify(query);
  const moment = useMoment();
  const narrowed = Object.values(query).some(Boolean);
  const isTall = height > (HEIGHT.usual + HEIGHT.tall) / 2;
  const resizeLabel = isTall ? "Make the stream shorter" : "Make the stream taller";

  function drag({ currentTarget, pointerId, clientY }: PointerEvent): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    setHeight(Math.min(HEIGHT.most, Math.max(HEIGHT.least, 100 * (1 - clientY / innerHeight))));
  }

  return (
    <section
      aria-label="Activity"
      style={{ "--height": `${height}dvh` } as CSSProperties}
      className="relative flex h-[calc(var(--height)+8rem)] shrink-0 flex-col border-t bg-surface lg:h-(--height)"
    >
      <div
        aria-hidden
        data-resize
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
        className="absolute inset-x-0 -top-0.5 h-1 cursor-row-resize touch-none select-none hover:bg-accent max-lg:hidden"
      />
      <div className="flex min-h-9 shrink-0 flex-wrap items-center gap-x-1.5 gap-y-1 border-b py-1 pr-2.5 pl-4 *:first:mr-1.5">
        <Heading>Activity</Heading>
        <FilterBar filters={filters} hasTask={task !== null} narrowed={narrowed} onChange={setFilters} />
        <div ref={setControls} className="ml-auto flex items-center gap-2" />
        <Button
          variant="quiet"
          size="icon"
          aria-label={resizeLabel}
          title={resizeLabel}
          onClick={() => setHeight(isTall ? HEIGHT.usual : HEIGHT.tall)}
        >
          {isTall ? <ChevronsDownUp /> : <ChevronsUpDown />}
        </Button>
      </div>
      <EventList key={`${question} ${moment}`} question={question} narrowed={narrowed} controls={controls} />
    </section>
  );
}
