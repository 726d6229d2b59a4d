import { useLayoutEffect, useMemo, useRef, type ReactNode } from "react";
import { parseAnsi } from "./ansi";

const END_SLACK_PX = 12;

/** A program's output. It stays at the end until the reader scrolls away. */
export function Terminal({ label, output }: { label: string; output: string }): ReactNode {
  const spans = useMemo(() => parseAnsi(output), [output]);
  const scroller = useRef<HTMLPreElement>(null);
  const following = useRef(true);

  useLayoutEffect(() => {
    if (following.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [spans]);

  return (
    <pre
      ref={scroller}
      role="log"
      aria-label={label}
      aria-live="off"
      className="max-h-[min(11rem,18vh)] overflow-y-auto rounded-md border bg-surface px-2.5 py-2 text-xs wrap-anywhere whitespace-pre-wrap"
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < END_SLACK_PX;
      }}
    >
      {spans.map(({ text, className }, index) => (
        <span key={index} className={className || undefined}>
          {text}
        </span>
      ))}
    </pre>
  );
}
