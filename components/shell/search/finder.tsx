import { Command } from "cmdk";
import { CornerDownLeft, Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { RefusalNote } from "@/components/ui/callout";
import { LONGEST_QUERY } from "@/lib/views/search/hits";
import { splitQuery } from "@/lib/views/search/terms";
import type { PaletteEntry } from "./entries";
import { EntryRow } from "./entry-row";
import { useGroups } from "./use-groups";

export function Finder({ onDone }: { onDone: () => void }): ReactNode {
  const [query, setQuery] = useState("");
  const [reached, setReached] = useState({ key: "", among: "" });
  const { groups, searching, gaps, refusal } = useGroups(query);
  const entries = groups.flatMap((group) => group.entries);
  // New results start from their best one, wherever the arrows had got to in the old.
  const among = entries.map(({ key }) => key).join();
  const current = entries.find(({ key }) => key === reached.key && among === reached.among) ?? entries[0];
  const terms = splitQuery(query);

  function choose(entry: PaletteEntry): void {
    entry.run();
    onDone();
  }

  // An Enter that is quicker than the search means the results to come, not those still shown.
  const [awaited, setAwaited] = useState<string | null>(null);
  const chooseCurrent = useEffectEvent(() => current && choose(current));
  useEffect(() => {
    if (awaited === query && !searching) chooseCurrent();
  }, [awaited, query, searching]);

  return (
    <Command
      onKeyDown={(event) => {
        const isEarly = event.key === "Enter" && searching && !event.nativeEvent.isComposing;
        if (isEarly) event.preventDefault();
        setAwaited(isEarly ? query : null);
      }}
      label="Find"
      shouldFilter={false}
      vimBindings={false}
      loop
      value={current?.key ?? ""}
      onValueChange={(key) => setReached({ key, among })}
      className="flex min-h-0 flex-col"
    >
      <div className="flex shrink-0 items-center gap-2.5 border-b px-4 text-muted">
        <Search />
        <Command.Input
          placeholder="Find a task, report, issue, commit or command…"
          maxLength={LONGEST_QUERY}
          value={query}
          onValueChange={setQuery}
          className="h-12 min-w-0 flex-1 text-[0.9375rem] text-ellipsis text-ink outline-none placeholder:text-muted max-sm:placeholder:text-sm"
        />
      </div>
      <Command.List aria-busy={searching} className="h-104 min-h-0 scroll-py-8 overflow-y-auto p-1.5">
        {entries.length === 0 && !refusal && (
          <p className="p-10 text-center wrap-anywhere text-muted">
            {searching ? "Searching…" : `Nothing matches “${query.trim()}”, in the archive either.`}
          </p>
        )}
        {groups.map(({ heading, entries: rows, total }) => (
          <Command.Group
            key={heading}
            value={heading}
            heading={
              <span className="flex justify-between px-2.5 pt-2 pb-1 text-xs font-medium text-muted">
                {heading}
                {total > rows.length && <span className="font-normal">{`${rows.length} of ${total}`}</span>}
              </span>
            }
          >
            {rows.map((entry) => (
              <EntryRow key={entry.key} entry={entry} terms={terms} onSelect={() => choose(entry)} />
            ))}
          </Command.Group>
        ))}
      </Command.List>
      <RefusalNote refusal={refusal} />
      <p className="flex min-h-9 shrink-0 items-center gap-1.5 border-t bg-canvas px-4 py-1 text-xs text-muted">
        {current && (
          <>
            <CornerDownLeft />
            <span className="text-ink">{current.verb}</span>
          </>
        )}
        <span className="flex-1 text-right">{gaps.join(" ")}</span>
      </p>
    </Command>
  );
}
