import type { MouseEvent, ReactNode } from "react";

export const CONTENT_ID = "content";

export function SkipLink(): ReactNode {
  return (
    <a
      href={`#${CONTENT_ID}`}
      onClick={skip}
      className="fixed top-1.5 left-2 z-40 rounded-md border bg-raised px-3 py-1.5 font-medium shadow-lg not-focus:sr-only"
    >
      Skip to content
    </a>
  );
}

/** Leaves the address and the history as they are. */
function skip(event: MouseEvent): void {
  event.preventDefault();
  document.querySelector<HTMLElement>(`#${CONTENT_ID}`)?.focus();
}
