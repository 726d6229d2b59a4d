import clsx from "clsx";
import { Popover as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

interface PopoverProps extends Pick<Radix.PopoverProps, "open" | "onOpenChange" | "children"> {
  label: string;
  trigger: ReactElement;
  className?: string;
}

export function Popover({ label, trigger, className, children, ...root }: PopoverProps): ReactNode {
  return (
    <Radix.Root {...root}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          sideOffset={6}
          collisionPadding={12}
          className={clsx(
            "z-10 max-w-[calc(100vw-1.5rem)] rounded-lg border bg-raised shadow-xl outline-none",
            className,
          )}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
