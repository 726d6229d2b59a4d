import { Columns3, Rows3, X } from "lucide-react";
import { memo, useMemo, type ReactNode } from "react";
import { useTasksLater } from "@/components/store/use-later";
import { Button } from "@/components/ui/button";
import { Segmented, type Segment } from "@/components/ui/segmented";
import { Select } from "@/components/ui/select";
import { useShortcut } from "@/components/ui/use-shortcut";
import { sum } from "@/lib/base/lists";
import { count } from "@/lib/base/words";
import { PRIORITIES } from "@/lib/fcop/envelope";
import { filterScope, narrows, SCOPES, STATES, USUAL_SCOPE, type Filter } from "@/lib/views/board/filter";
import type { TaskCard, WorkspaceInfo } from "@/lib/views/tasks/views";
import { byText } from "@/lib/views/tasks/order";
import { resetFilters, setFilter, type BoardView, type BoardLayout } from "./use-board-view";

const LAYOUTS: readonly Segment<BoardLayout>[] = [
  { value: "board", label: "Columns", icon: Columns3 },
  { value: "list", label: "List", icon: Rows3 },
];

const plain = (value: string): { value: string; label: string } => ({ value, label: value });
const PRIORITY_OPTIONS = PRIORITIES.map(plain);
const STATE_OPTIONS = [...STATES].map(([value, { label }]) => ({ value, label }));

/** The filters, whose options come from all the tasks. */
const Choices = memo(function Choices(filter: Filter): ReactNode {
  const cards = useTasksLater();
  const seats = useMemo(() => {
    const named = new Set([...cards.map((card) => card.seat), filter.for]);
    return [...named].filter(Boolean).sort(byText).map(plain);
  }, [cards, filter.for]);
  const scopes = useMemo(
    () =>
      [...SCOPES].map(([value, { label, matches }]) => ({
        value,
        label: `${label} (${cards.filter(matches).length})`,
      })),
    [cards],
  );
  const bound = (name: keyof Filter): { value: string; onChange: (value: string) => void } => ({
    value: filter[name],
    onChange: (value) => setFilter(name, value),
  });

  return (
    <>
      <Select label="Tasks to show" any={USUAL_SCOPE.label} options={scopes} {...bound("show")} />
      <Select label="Addressed to" any="Seat" options={seats} {...bound("for")} />
      <Select label="With priority" any="Priority" options={PRIORITY_OPTIONS} {...bound("priority")} />
      <Select label="In state" any="State" options={STATE_OPTIONS} {...bound("state")} />
    </>
  );
});

interface ToolbarProps {
  cards: readonly TaskCard[];
  unread: WorkspaceInfo["unread"];
  view: BoardView;
}

export function Toolbar({ cards, unread = {}, view }: ToolbarProps): ReactNode {
  const { filter, layout, setLayout, shown, inScope } = view;
  useShortcut("V", () => setLayout(layout === "board" ? "list" : "board"));
  const { retired = 0, ...unreadByStage } = filter.show ? {} : unread;
  const total = inScope.length + (sum(Object.values(unreadByStage)) ?? 0);
  const countIn = (scope: string): number =>
    filter.show || cards.length === inScope.length
      ? 0
      : cards.filter(filterScope({ ...filter, show: scope }).matches).length;
  const [cancelled, past] = [countIn("cancelled"), countIn("past") + retired];

  return (
    <fieldset
      aria-label="Board filters"
      className="flex min-h-9 min-w-0 shrink-0 flex-wrap items-center gap-x-0.5 gap-y-1 py-1 pr-2 pl-0.75"
    >
      <Choices {...filter} />
      {(filter.show || narrows(filter)) && (
        <Button variant="quiet" size="icon" aria-label="Reset filters" title="Reset filters" onClick={resetFilters}>
          <X />
        </Button>
      )}
      <div className="ml-auto flex items-center gap-2 pl-2 text-xs whitespace-nowrap text-muted tabular-nums">
        <span data-task-count aria-live="polite">
          {narrows(filter) && `${shown.length} of `}
          {count(total, "task")}
        </span>
        {cancelled > 0 && <ScopeLink scope="cancelled">+{cancelled} cancelled</ScopeLink>}
        {past > 0 && <ScopeLink scope="past">+{past} past</ScopeLink>}
        <Segmented label="Layout" segments={LAYOUTS} value={layout} onChange={setLayout} />
      </div>
    </fieldset>
  );
}

function ScopeLink({ scope, children }: { scope: string; children: ReactNode }): ReactNode {
  return (
    <button
      title={SCOPES.get(scope)?.label}
      className="rounded-sm hover:text-ink hover:underline"
      onClick={() => setFilter("show", scope)}
    >
      {children}
    </button>
  );
}
