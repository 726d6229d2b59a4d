import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useShortcut } from "@/components/ui/use-shortcut";

const DOUBLE_PRESS_MS = 400;
let lastPress = { key: "", at: 0 };

interface DecisionButtonProps extends Omit<ComponentProps<typeof Button>, "onClick"> {
  shortcut: string;
  onPress: (byKey: boolean) => void;
}

/** The next task opens under the same key and the same pointer, so a held or doubled press counts once. */
export function DecisionButton({ onPress, ...props }: DecisionButtonProps): ReactNode {
  useShortcut(
    props.shortcut,
    ({ key, repeat, timeStamp }) => {
      if (repeat || (key === lastPress.key && timeStamp - lastPress.at < DOUBLE_PRESS_MS)) return;
      lastPress = { key, at: timeStamp };
      onPress(true);
    },
    !props.disabled,
  );
  return <Button onClick={({ detail: clicks }) => clicks <= 1 && onPress(false)} {...props} />;
}
