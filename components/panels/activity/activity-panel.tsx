import { ChevronsDownUp, ChevronsUpDown } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useMoment } from "@/components/store/moment";
import { useThrottled } from "@/components/store/use-throttled";
import { Button } from "@/components/ui/button";
import { Heading } from "@/components/ui/heading";
import { EventList } from "./event-list";
import { FilterBar } from "./filter-bar";
import { toEventQuery, useFilters } from "./filters";

const TYPING_MS = 250;

interface ActivityPanelProps {
  /** The selected task's name. */
  task: string | null;
  isTall: boolean;
  onResize: () => void;
}

export function ActivityPanel({ task, isTall, onResize }: ActivityPanelProps): ReactNode {
  const [filters, setFilters] = useFilters();
  const [controls, setControls] = useState<HTMLElement | null>(null);
  const search = useThrottled(filters.search, TYPING_MS);
  const query = toEventQuery({ ...filters, search }, task);
  const question = JSON.stringify(query);
  const moment = useMoment();
  const narrowed = Object.values(query).some(Boolean);
  const resizeLabel = isTall ? "Make the stream shorter" : "Make the stream taller";

  return (
    <section aria-label="Activity" className="@container relative flex min-h-0 flex-col bg-surface">
      <div className="flex min-h-9 shrink-0 flex-wrap items-center gap-x-0.5 gap-y-1 border-b py-1 pr-1.5 pl-3 *:first:mr-2 @4xl:gap-x-1.5">
        <Heading>Activity</Heading>
        <FilterBar filters={filters} hasTask={task !== null} narrowed={narrowed} onChange={setFilters} />
        <div ref={setControls} className="ml-auto flex items-center gap-2" />
        <Button variant="quiet" size="icon" aria-label={resizeLabel} title={resizeLabel} onClick={onResize}>
          {isTall ? <ChevronsDownUp /> : <ChevronsUpDown />}
        </Button>
      </div>
      <EventList key={`${question} ${moment}`} question={question} narrowed={narrowed} controls={controls} />
    </section>
  );
}
