import { useEffect, type ComponentProps, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { isBare, useShortcut } from "@/components/ui/use-shortcut";

/** Keys that follow each other within this time are typing, or one press that bounced. */
const TYPING_MS = 250;
/** The keys that move through tasks and files, after which a decision may come at once. */
const MOVING = /^[jkvd]$/i;

/** The last two characters pressed outside any field. They outlast a task's buttons. */
let presses: KeyboardEvent[] = [];

function notePress(event: KeyboardEvent): void {
  if (event.key.length === 1 && !event.repeat && isBare(event)) presses = [event, ...presses.slice(0, 1)];
}

interface DecisionButtonProps extends Omit<ComponentProps<typeof Button>, "onClick"> {
  shortcut: string;
  /** It decides nothing by itself. */
  opensForm?: boolean;
  onPress: (byKey: boolean) => void;
}

/** Its key counts only on its own: not held, not doubled, and not as a letter of a word that missed its field. */
export function DecisionButton({ opensForm = false, onPress, ...props }: DecisionButtonProps): ReactNode {
  useEffect(() => addEventListener("keydown", notePress, { capture: true }), []);

  function onKey(event: KeyboardEvent): void {
    if (event.repeat) return;
    if (opensForm) return onPress(true);
    const [, before] = presses;
    if (before && !MOVING.test(before.key) && event.timeStamp - before.timeStamp < TYPING_MS) return;
    setTimeout(() => presses[0] === event && onPress(true), TYPING_MS);
  }

  useShortcut(props.shortcut, onKey, !props.disabled);
  return <Button onClick={({ detail: clicks }) => clicks <= 1 && onPress(false)} {...props} />;
}
