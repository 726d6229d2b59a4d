import clsx from "clsx";
import { Command } from "cmdk";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Age } from "@/components/ui/time";
import { highlightPieces } from "@/lib/views/search/terms";
import type { PaletteEntry } from "./entries";

interface EntryRowProps {
  entry: PaletteEntry;
  terms: readonly string[];
  onSelect: () => void;
}

export function EntryRow({ entry, terms, onSelect }: EntryRowProps): ReactNode {
  const { key, icon: Icon, id, title, monospace, excerpt, state, by, at, shortcut } = entry;
  return (
    <Command.Item
      value={key}
      onSelect={onSelect}
      className="cursor-pointer rounded-md px-2.5 py-1.5 aria-selected:bg-wash"
    >
      <div className="flex min-h-5 items-center gap-2.5 text-xs text-muted">
        <Icon />
        {id && <code>{id}</code>}
        <span className={clsx("flex-1 truncate text-ink", monospace ? "font-mono" : "text-sm")}>
          <Marked text={title} terms={terms} />
        </span>
        {by && <span className="max-w-24 truncate max-sm:hidden">{by}</span>}
        {state && <Badge {...state} />}
        {at && (
          <span className="min-w-7 text-right max-sm:hidden">
            <Age since={at} />
          </span>
        )}
        {shortcut && <kbd className="rounded-sm bg-current/10 px-1 font-sans text-2xs">{shortcut}</kbd>}
      </div>
      {excerpt && (
        <p className="mt-0.5 truncate pl-6 text-xs text-muted">
          <Marked text={excerpt} terms={terms} />
        </p>
      )}
    </Command.Item>
  );
}

function Marked({ text, terms }: { text: string; terms: readonly string[] }): ReactNode {
  return highlightPieces(text, terms).map((piece, index) =>
    piece.matches ? (
      <mark key={index} className="bg-transparent font-semibold text-accent">
        {piece.text}
      </mark>
    ) : (
      piece.text
    ),
  );
}
