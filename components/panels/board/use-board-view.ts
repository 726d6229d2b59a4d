import { useMemo } from "react";
import { navigate, searchWith, useChoice, useSearch } from "@/components/store/address";
import {
  type Filter,
  FILTER_PARAMETERS,
  keepingBoard,
  narrowed,
  parseFilter,
  filterScope,
} from "@/lib/views/board/filter";
import { type Order, parseOrder, sorted, writeOrder } from "@/lib/views/tasks/order";
import type { TaskCard } from "@/lib/views/tasks/views";

const LAYOUTS = ["board", "list"] as const;
export type BoardLayout = (typeof LAYOUTS)[number];

export interface BoardView {
  layout: BoardLayout;
  setLayout: (layout: BoardLayout) => void;
  filter: Filter;
  order: Order;
  inScope: TaskCard[];
  /** Those in scope that pass the filter, in order. */
  shown: readonly TaskCard[];
}

/** What the address asks of the board, and the cards that answer it. */
export function useBoardView(cards: readonly TaskCard[]): BoardView {
  const [layout, setLayout] = useChoice("layout", LAYOUTS);
  // Without the selection, so that choosing a task sorts nothing again.
  const search = keepingBoard("", useSearch());
  const asked = useMemo(() => {
    const filter = parseFilter(search);
    const order = parseOrder(layout === "list" ? new URLSearchParams(search).get("sort") : null);
    const inScope = cards.filter(filterScope(filter).matches);
    const passing = narrowed(inScope, filter);
    // Each column puts its own cards in order.
    return { filter, order, inScope, shown: layout === "list" ? sorted(passing, order) : passing };
  }, [cards, search, layout]);
  return { layout, setLayout, ...asked };
}

export function setFilter(name: keyof Filter, value: string): void {
  navigate("replaceState", searchWith(location.search, name, value || null));
}

export function resetFilters(): void {
  navigate(
    "replaceState",
    FILTER_PARAMETERS.reduce((search, name) => searchWith(search, name, null), location.search),
  );
}

export function setOrder(order: Order): void {
  navigate("replaceState", searchWith(location.search, "sort", writeOrder(order)));
}
