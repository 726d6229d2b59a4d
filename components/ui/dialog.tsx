import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useRef, type ReactElement, type ReactNode } from "react";
import { Button } from "./button";

interface DialogProps extends Pick<Radix.DialogProps, "open" | "onOpenChange" | "children"> {
  title: string;
  description?: string;
  trigger?: ReactElement;
  /** No title bar and no padding. The title still names it. */
  bare?: boolean;
  /** For a width other than the usual. */
  className?: string;
}

/** A modal. It scrolls inside when it is taller than the window, and gives the focus back when it closes. */
export function Dialog({ title, description, trigger, bare, className, children, ...root }: DialogProps): ReactNode {
  // Radix returns the focus only to a trigger, and a key opens a dialog without one.
  const opener = useRef<Element | null>(null);
  return (
    <Radix.Root {...root}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay
          data-modal
          ref={(overlay) => {
            if (overlay && !overlay.contains(document.activeElement)) opener.current = document.activeElement;
          }}
          className="fixed inset-0 z-30 flex items-start justify-center bg-scrim p-3 sm:py-[10dvh]"
        >
          <Radix.Content
            {...(description ? {} : { "aria-describedby": undefined })}
            onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
            className={clsx(
              "relative flex max-h-full max-w-full flex-col overflow-hidden rounded-xl border bg-raised shadow-2xl outline-none",
              className ?? "w-xl",
            )}
          >
            <div className={bare ? "sr-only" : "shrink-0 border-b py-3 pr-12 pl-4"}>
              <Radix.Title className="font-semibold wrap-anywhere">{title}</Radix.Title>
              {description && <Radix.Description className="text-xs text-muted">{description}</Radix.Description>}
            </div>
            {bare ? children : <div className="min-h-0 overflow-y-auto p-4">{children}</div>}
            {/* Last, so that the first field gets the focus. */}
            {!bare && (
              <Radix.Close asChild>
                <Button variant="quiet" size="icon" aria-label="Close" className="absolute top-2.5 right-3">
                  <X />
                </Button>
              </Radix.Close>
            )}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
