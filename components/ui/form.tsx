import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import { Button } from "./button";

interface FormProps extends Pick<ComponentProps<"form">, "aria-label" | "className" | "children"> {
  /** It is sent only while this holds. */
  ready: boolean;
  onSend: () => void;
  onEscape?: () => void;
}

/** For text that takes some writing. Ctrl or ⌘ + Enter sends it and Enter alone does not, so nothing leaves half written. */
export function Form({ ready, onSend, onEscape, ...form }: FormProps): ReactNode {
  function onKeyDown(event: KeyboardEvent<HTMLFormElement>): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") onEscape?.();
    if (event.key !== "Enter") return;
    const sends = event.ctrlKey || event.metaKey;
    if (sends || event.target instanceof HTMLInputElement) event.preventDefault();
    if (sends) event.currentTarget.requestSubmit();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keys bubble up from its fields
    <form
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) onSend();
      }}
      {...form}
    />
  );
}

export function SendButton(props: ComponentProps<typeof Button>): ReactNode {
  return <Button type="submit" variant="primary" title="Ctrl or ⌘ + Enter" {...props} />;
}

/** A form's last line: what will follow, or what stands in the way, and then its buttons. */
export function FormFoot({ note, children }: { note: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      <p aria-live="polite" className="min-w-48 flex-1 text-xs text-muted">
        {note}
      </p>
      <div className="flex gap-2">{children}</div>
    </div>
  );
}
