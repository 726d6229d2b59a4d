import type { KeyboardEvent, ReactNode } from "react";

export function focusOnMount(element: HTMLElement | null): void {
  element?.focus();
}

/** For a form or one of its fields. Enter alone sends nothing, so nothing leaves half written. */
export function sendOnModEnter(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
  const sends = event.ctrlKey || event.metaKey;
  if (sends || event.target instanceof HTMLInputElement) event.preventDefault();
  if (sends) event.currentTarget.closest("form")?.requestSubmit();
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
