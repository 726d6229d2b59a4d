import { useEffect, useEffectEvent, useRef } from "react";

const FIELDS = "input, textarea, select, [contenteditable], [role=dialog], [role=menu], [role=listbox]";
const SEQUENCE_MS = 1500;

/** No modifier, no field, and no dialog, even one that has lost the focus. */
export function isBare(event: KeyboardEvent): boolean {
  const { ctrlKey, metaKey, altKey, isComposing } = event;
  // `target` would name only the host of a field in a shadow tree.
  const [target] = event.composedPath();
  if (ctrlKey || metaKey || altKey || isComposing || document.querySelector("[data-modal]")) return false;
  return !(target instanceof Element && target.closest(FIELDS));
}

/** The focused control has a use of its own for this key. */
function isTaken({ key, target, defaultPrevented }: KeyboardEvent): boolean {
  return defaultPrevented || (key === " " && target instanceof Element && target.closest("button, summary") !== null);
}

/** A bare key, anywhere on the page but in a field or a popover. */
export function useShortcut(key: string, onPress: (event: KeyboardEvent) => void, enabled = true): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!isBare(event) || isTaken(event) || event.key.toLowerCase() !== key.toLowerCase()) return;
    event.preventDefault();
    onPress(event);
  });

  useEffect(() => {
    if (!enabled) return;
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [enabled]);
}

/** `first`, then a letter, in capitals. That letter is no shortcut of its own: G, B must never begin a Block. */
export function useSequence(first: string, onLetter: (letter: string) => void): void {
  const begunAt = useRef(-Infinity);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === "Shift") return;
    const letter = event.key.toUpperCase();
    const isSecond = event.timeStamp - begunAt.current < SEQUENCE_MS;
    begunAt.current = -Infinity;
    if (!isBare(event) || !/^[A-Z]$/.test(letter)) return;
    if (letter === first) {
      begunAt.current = event.timeStamp;
    } else if (isSecond) {
      event.preventDefault();
      onLetter(letter);
    }
  });

  useEffect(() => {
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => removeEventListener("keydown", onKeyDown, { capture: true });
  }, []);
}
