import { useCallback, useLayoutEffect, useMemo } from "react";
import { keepingBoard, narrowed, parseFilter, filterScope } from "@/lib/views/board/filter";
import { isUnreadClaim, mostUrgentCard } from "@/lib/views/tasks/urgency";
import type { TaskCard } from "@/lib/views/tasks/views";
import { navigate, useSearch } from "./address";
import { useClient, useWorkspace } from "./context";
import { useMoment, withinReplay } from "./moment";
import { findSelected, parseSelection, searchFor, type Selection } from "./selection";

/** Stepping through tasks by key replaces the address, so Back does not retrace every step. */
export type Select = (card: TaskCard, how?: "pushState" | "replaceState") => void;

export interface SelectedTask {
  selection: Selection | null;
  /** Null when there are no tasks, or the address names one that is not here. */
  card: TaskCard | null;
  select: Select;
}

/** One that the board's filters show, if they show any. */
function firstChoice(cards: readonly TaskCard[], search: string): TaskCard | null {
  const filter = parseFilter(search);
  const shown = narrowed(cards.filter(filterScope(filter).matches), filter);
  return mostUrgentCard(shown) ?? shown[0] ?? mostUrgentCard(cards);
}

/** The address is the only place that holds the selection. */
export function useSelection(): SelectedTask {
  const search = useSearch();
  const selection = useMemo(() => parseSelection(search), [search]);
  const card = useWorkspace(({ tasks }) => (selection ? findSelected(selection, tasks) : firstChoice(tasks, search)));

  const isPast = useMoment() !== null;
  const { feed } = useClient();
  // It reads the cards when it is called, so that `select` stays the same and an unchanged card is not drawn again.
  const searchForCard = useCallback(
    (next: TaskCard) => {
      const address = keepingBoard(searchFor(next, feed.getState().snapshot?.state.tasks ?? []), location.search);
      return isPast ? withinReplay(address) : address;
    },
    [feed, isPast],
  );

  // Writing our own choice down keeps it from jumping to the next task once this one is judged. A server that has
  // just started may yet find a worse claim, so until it has read them all that waits for the reader's first move.
  const isProvisional = useWorkspace(({ tasks }) => !selection && tasks.some(isUnreadClaim));
  useLayoutEffect(() => {
    if (selection || !card) return undefined;
    const keep = (): void => navigate("replaceState", searchForCard(card));
    if (!isProvisional) return keep();
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, keep, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [selection, card, isProvisional, searchForCard]);

  const select = useCallback<Select>((next, how = "pushState") => navigate(how, searchForCard(next)), [searchForCard]);
  return { selection, card, select };
}
