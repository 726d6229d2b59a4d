import { Archive } from "lucide-react";
import type { ReactNode } from "react";

/** Stands in for the Archive column on a board that is too narrow for five. */
export function FoldedArchive({ total, onOpen }: { total: number; onOpen: () => void }): ReactNode {
  return (
    <button
      title="Show the archived tasks"
      onClick={onOpen}
      className="mb-1.5 flex flex-1 items-center gap-1.5 rounded-lg pt-2.75 text-xs -outline-offset-2 [writing-mode:vertical-rl] hover:bg-wash @2xl/columns:hidden"
    >
      <Archive className="text-muted" />
      <span className="font-semibold">Archive</span> <span className="text-muted tabular-nums">{total}</span>
    </button>
  );
}
