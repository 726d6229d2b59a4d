import { Search, TriangleAlert, X } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { Button } from "@/components/ui/button";
import { Segmented, type Segment } from "@/components/ui/segmented";
import { Select } from "@/components/ui/select";
import { useShortcut } from "@/components/ui/use-shortcut";
import { KIND_GROUPS } from "@/lib/activity/kinds";
import { withShortIds } from "@/lib/base/actor";
import { EVERY_COLOUR } from "@/lib/base/colours";
import { capitalised } from "@/lib/base/words";
import { agentLabel } from "@/lib/seats/names";
import { AGENT_MARK, type Filters, NO_FILTERS } from "./filters";

const LONGEST_SEARCH = 200;
const KINDS = Object.keys(KIND_GROUPS).map((label) => ({ value: label, label }));
const COLOURS = EVERY_COLOUR.map((value) => ({ value, label: capitalised(value) }));
const SCOPES: readonly Segment<Filters["scope"]>[] = [
  { value: "all", label: "All" },
  { value: "task", label: "This task" },
];

interface FilterBarProps {
  filters: Filters;
  hasTask: boolean;
  narrowed: boolean;
  onChange: (filters: Filters) => void;
}

export function FilterBar({ filters, hasTask, narrowed, onChange }: FilterBarProps): ReactNode {
  const { seats, unbound } = useWorkspace((state) => state.seats);
  const searchField = useRef<HTMLInputElement>(null);
  useShortcut("/", () => searchField.current?.focus());
  const set = (change: Partial<Filters>): void => onChange({ ...filters, ...change });

  const actors = [
    ...seats.map(({ seat }) => ({ value: seat, label: seat })),
    { value: "ADMIN", label: "ADMIN" },
    ...unbound.map((presence) => ({ value: AGENT_MARK + presence.agent, label: agentLabel(presence) })),
  ];
  // The chosen one may have left since.
  if (filters.who && !actors.some(({ value }) => value === filters.who)) {
    actors.push({ value: filters.who, label: withShortIds(filters.who) });
  }

  return (
    <>
      {hasTask && (
        <Segmented
          label="Show activity of"
          segments={SCOPES}
          value={filters.scope}
          onChange={(scope) => set({ scope })}
        />
      )}
      <Select label="Filter by seat" any="Seat" options={actors} value={filters.who} onChange={(who) => set({ who })} />
      <Select
        label="Filter by kind"
        any="Kind"
        options={KINDS}
        value={filters.kinds}
        onChange={(kinds) => set({ kinds })}
      />
      <Select
        label="Filter by colour"
        any="Colour"
        options={COLOURS}
        value={filters.colour}
        onChange={(colour) => set({ colour })}
      />
      <Button
        variant="quiet"
        size="small"
        aria-pressed={filters.problems}
        title="Problems only: failures, unknown results, blocks, conflicts and breaches"
        className="aria-pressed:bg-accent-wash! aria-pressed:text-accent!"
        onClick={() => set({ problems: !filters.problems })}
      >
        <TriangleAlert />
        <span className="@max-4xl:sr-only">Problems only</span>
      </Button>
      <span className="relative flex max-w-52 min-w-20 flex-1 items-center text-muted">
        <Search className="pointer-events-none absolute left-2" />
        <input
          ref={searchField}
          type="search"
          aria-label="Search the activity"
          aria-keyshortcuts="/"
          placeholder="Search"
          maxLength={LONGEST_SEARCH}
          spellCheck={false}
          value={filters.search}
          onChange={(event) => set({ search: event.target.value })}
          className="h-6 w-full rounded-md border pr-1 pl-7 text-xs text-ink placeholder:text-muted"
        />
      </span>
      {narrowed && (
        <Button variant="quiet" size="small" onClick={() => onChange(NO_FILTERS)}>
          <X />
          Clear
        </Button>
      )}
    </>
  );
}
