import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from "react";

const END_SLACK_PX = 12;
const NEAR_START_ROWS = 20;

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  keyOf: (item: Item) => string;
  /** A guess at a row's height. Rows are measured once drawn. */
  rowHeight: number;
  /** The key of a row to scroll into view, each time it changes. */
  reveal?: string;
  /** For a log: stays at the end while `following`, and tells when the reader leaves it or returns. */
  tail?: { following: boolean; onChange: (following: boolean) => void };
  /** Called while the first rows are near, for a list that can grow upwards. */
  onNearStart?: () => void;
  className?: string;
  children: (item: Item) => ReactNode;
}

export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, keyOf, rowHeight, reveal, tail, onNearStart, className, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the virtualizer never leaves this component
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => keyOf(items[index] as Item), [items, keyOf]),
    estimateSize: () => rowHeight,
    anchorTo: tail ? "end" : "start",
    overscan: 6,
    useFlushSync: false,
  });
  const height = virtualizer.getTotalSize();

  const scrollToRow = useEffectEvent((key: string) => {
    const index = items.findIndex((item) => keyOf(item) === key);
    if (index >= 0) virtualizer.scrollToIndex(index);
  });
  useEffect(() => {
    if (reveal !== undefined) scrollToRow(reveal);
  }, [reveal]);

  const following = tail?.following;
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!following || !element) return;
    const scrollToEnd = (): void => element.scrollTo({ top: height });
    const resizes = new ResizeObserver(scrollToEnd);
    resizes.observe(element);
    scrollToEnd();
    return () => resizes.disconnect();
  }, [following, height, items]);

  const rows = virtualizer.getVirtualItems();
  // A log that follows its end is drawn at its start for a moment, so that does not count unless all of it shows.
  const nearStart = (rows[0]?.index ?? Infinity) < NEAR_START_ROWS && (!following || rows.length === items.length);
  useEffect(() => {
    if (nearStart) onNearStart?.();
  }, [nearStart, onNearStart, items]);

  return (
    <div
      ref={scroller}
      className={clsx("min-h-0 overflow-y-auto", className)}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        tail?.onChange(scrollHeight - scrollTop - clientHeight < END_SLACK_PX)
      }
    >
      <ul aria-label={label} className="relative" style={{ height }}>
        {rows.map(({ key, index, start }) => (
          <li
            key={key}
            ref={virtualizer.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            className="absolute inset-x-0"
            style={{ top: start }}
          >
            {children(items[index] as Item)}
          </li>
        ))}
      </ul>
    </div>
  );
}
