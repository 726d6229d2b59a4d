import clsx from "clsx";
import type { ReactNode } from "react";
import { Total } from "./heading";

/** Every view is this wide, so that nothing jumps from one to the next. */
export const PAGE_WIDTH = "mx-auto w-full max-w-6xl px-4";

interface ScreenProps {
  title: string;
  /** Its accessible name, where that is not the title. */
  label?: string;
  total?: number;
  /** What stands beside the title. */
  bar?: ReactNode;
  children: ReactNode;
}

/** A view's frame: a bar that stays, above its content. */
export function Screen({ title, label = title, total, bar, children }: ScreenProps): ReactNode {
  return (
    <section aria-label={label} className="flex min-h-0 flex-1 flex-col bg-canvas">
      <div className="border-b bg-surface">
        <div className={clsx(PAGE_WIDTH, "flex min-h-12 flex-wrap items-center gap-x-4 gap-y-2 py-2")}>
          <h2 className="text-base font-semibold tracking-tight">
            {title}
            {total !== undefined && <Total value={total} />}
          </h2>
          {bar}
        </div>
      </div>
      {children}
    </section>
  );
}

/** Content that scrolls as one. */
export function Page({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={clsx(PAGE_WIDTH, "space-y-3 py-4")}>{children}</div>
    </div>
  );
}

/** A list and its chosen item, each scrolling by itself: side by side where there is room. */
export function ListAndDetail({ list, children }: { list: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={clsx(PAGE_WIDTH, "flex min-h-0 flex-1 py-4 max-sm:p-0")}>
      <div className="flex min-w-0 flex-1 overflow-hidden bg-surface max-lg:flex-col sm:rounded-lg sm:border">
        {list && (
          <div className="flex shrink-0 flex-col max-lg:max-h-60 max-lg:border-b lg:w-96 lg:border-r">{list}</div>
        )}
        {children}
      </div>
    </div>
  );
}

/** Stands in for content that is on its way. */
export function Waiting({ children }: { children: string }): ReactNode {
  return <p className="m-auto p-8 text-center text-muted">{children}</p>;
}
