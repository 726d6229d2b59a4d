import { useCallback, useLayoutEffect, useMemo } from "react";
import type { TaskCard } from "@/lib/workspace/views";
import { navigate, useSearch } from "./address";
import { useMoment, withinReplay } from "./moment";
import { findSelected, mostInNeedOfALook, parseSelection, searchFor, type Selection } from "./selection";

export interface SelectedTask {
  selection: Selection | null;
  /** Null when there are no tasks, or the address names one that is not here. */
  card: TaskCard | null;
  select: (card: TaskCard) => void;
}

/** The address is the only place that holds the selection. */
export function useSelection(cards: readonly TaskCard[]): SelectedTask {
  const search = useSearch();
  const selection = useMemo(() => parseSelection(search), [search]);
  const card = useMemo(
    () => (selection ? findSelected(selection, cards) : mostInNeedOfALook(cards)),
    [selection, cards],
  );

  const isPast = useMoment() !== null;
  const addressOf = useCallback(
    (next: TaskCard) => (isPast ? withinReplay(searchFor(next, cards)) : searchFor(next, cards)),
    [cards, isPast],
  );

  // Writing our own choice down keeps it from jumping to the next task once this one is judged.
  useLayoutEffect(() => {
    if (!selection && card) navigate("replaceState", addressOf(card));
  }, [selection, card, addressOf]);

  const select = useCallback((next: TaskCard) => navigate("pushState", addressOf(next)), [addressOf]);
  return { selection, card, select };
}
