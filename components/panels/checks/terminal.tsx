import clsx from "clsx";
import { Search } from "lucide-react";
import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { parseAnsi } from "./ansi";
import { searchOutput } from "./search-output";

const END_SLACK_PX = 12;

/** A program's output. It stays at the end until the reader scrolls away or searches. */
export function Terminal({ label, output }: { label: string; output: string }): ReactNode {
  const [query, setQuery] = useState("");
  const [steps, setSteps] = useState(0);
  const spans = useMemo(() => parseAnsi(output), [output]);
  const { pieces, total } = useMemo(() => searchOutput(spans, query), [spans, query]);
  const current = ((steps % total) + total) % total;
  const scroller = useRef<HTMLPreElement>(null);
  const following = useRef(true);

  useLayoutEffect(() => {
    if (following.current && !query) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [spans, query]);
  useLayoutEffect(() => {
    const mark = scroller.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (mark) scroller.current?.scrollTo({ top: mark.offsetTop - scroller.current.clientHeight / 2 });
  }, [query, current]);

  return (
    <div className="overflow-hidden rounded-md border bg-surface text-xs">
      <label className="flex h-7 items-center gap-1.5 border-b px-2.5 text-muted focus-within:bg-wash">
        <Search />
        <input
          type="search"
          aria-label="Search the output"
          placeholder="Search the output"
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setSteps(0);
          }}
          onKeyDown={({ key, shiftKey }) => key === "Enter" && setSteps(steps + (shiftKey ? -1 : 1))}
          className="min-w-0 flex-1 text-ink outline-none"
        />
        <span aria-live="polite">{query && (total > 0 ? `${current + 1} of ${total}` : "No match")}</span>
      </label>
      <pre
        ref={scroller}
        role="log"
        aria-label={label}
        aria-live="off"
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
        tabIndex={0}
        className="relative max-h-[min(14rem,22vh)] overflow-y-auto px-2.5 py-2 wrap-anywhere whitespace-pre-wrap -outline-offset-2"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < END_SLACK_PX;
        }}
      >
        {pieces.map(({ text, className, match }, index) =>
          match === undefined ? (
            <span key={index} className={className || undefined}>
              {text}
            </span>
          ) : (
            <mark
              key={index}
              aria-current={match === current}
              className={clsx(match === current ? "bg-ink text-surface" : "bg-caution-wash text-ink")}
            >
              {text}
            </mark>
          ),
        )}
      </pre>
    </div>
  );
}
