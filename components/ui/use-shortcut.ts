import { useEffect, useEffectEvent } from "react";

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.closest("input, textarea, select, [role=dialog], [role=menu]") !== null;
}

/** The focused control has a use of its own for this key. */
function isTaken({ key, target, defaultPrevented }: KeyboardEvent): boolean {
  return defaultPrevented || (key === " " && target instanceof Element && target.closest("button, summary") !== null);
}

/** A bare key, anywhere on the page but in a field or a popover. */
export function useShortcut(key: string, onPress: () => void, enabled = true): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event) || isTaken(event)) return;
    if (event.key.toLowerCase() !== key.toLowerCase()) return;
    event.preventDefault();
    onPress();
  });

  useEffect(() => {
    if (!enabled) return;
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [enabled]);
}
