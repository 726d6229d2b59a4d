import { useEffect, useEffectEvent, useRef, type RefObject } from "react";
import { useMoment } from "@/components/store/moment";
import type { Select } from "@/components/store/use-selection";
import { useShortcut } from "@/components/ui/use-shortcut";
import { stepFrom, type Direction } from "@/lib/views/board/steps";
import type { TaskCard } from "@/lib/views/tasks/views";

const VERTICAL: Record<string, Direction> = { ArrowUp: "up", ArrowDown: "down" };
const ALL_STEPS: Record<string, Direction> = {
  ...VERTICAL,
  ArrowLeft: "left",
  ArrowRight: "right",
  Home: "first",
  End: "last",
};

/** J and K work anywhere. The arrows work until the reader turns to another pane, which may want them to scroll. */
export function useBoardKeys(
  board: RefObject<HTMLElement | null>,
  columns: readonly (readonly TaskCard[])[],
  selected: TaskCard | null,
  onSelect: Select,
): void {
  // In a replay, the other keys move through time.
  const steps = useMoment() ? VERTICAL : ALL_STEPS;
  const awaited = useRef<string | null>(null);
  const reached = useRef<string | null>(null);

  function focusAwaited(): void {
    // A list that is still scrolling may drop the focused card, and draw it again.
    const dropped = document.activeElement === document.body && reached.current === selected?.path;
    const path = awaited.current ?? (dropped ? reached.current : null);
    const card = path && board.current?.querySelector<HTMLElement>(`[data-file="${CSS.escape(path)}"]`);
    if (!card) return;
    card.focus({ preventScroll: awaited.current === null });
    awaited.current = null;
    reached.current = path;
  }

  function take(step: Direction): void {
    const focused = board.current?.querySelector<HTMLElement>("[data-file]:focus")?.dataset.file;
    const next = stepFrom(columns, awaited.current ?? focused ?? selected?.path, step);
    if (!next) return;
    awaited.current = next.path;
    onSelect(next, "replaceState");
    focusAwaited();
  }

  useShortcut("J", () => take("next"));
  useShortcut("K", () => take("previous"));

  const onDrawn = useEffectEvent(focusAwaited);
  const onKeyDown = useEffectEvent((event: KeyboardEvent, turnedAway: boolean) => {
    const { key, target, ctrlKey, metaKey, altKey, shiftKey } = event;
    const step = steps[key];
    if (!step || ctrlKey || metaKey || altKey || shiftKey || !(target instanceof Element)) return;
    const onCard = board.current?.contains(target) && target.closest("[data-file]");
    if (!onCard && (target !== document.body || turnedAway)) return;
    event.preventDefault();
    take(step);
  });

  useEffect(() => {
    const element = board.current;
    if (!element) return;
    const listening = new AbortController();
    let turnedAway = false;
    function onPointerDown({ target }: PointerEvent): void {
      awaited.current = reached.current = null;
      turnedAway = !(target instanceof Node && element?.contains(target));
    }
    addEventListener("pointerdown", onPointerDown, listening);
    addEventListener("keydown", (event) => onKeyDown(event, turnedAway), listening);
    // A card outside the virtualised window can take the focus only once it is drawn.
    const drawing = new MutationObserver(() => onDrawn());
    drawing.observe(element, { childList: true, subtree: true });
    return () => {
      listening.abort();
      drawing.disconnect();
    };
  }, [board]);
}
