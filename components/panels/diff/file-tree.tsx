import clsx from "clsx";
import { Check, ChevronRight, File, FileMinus, FilePen, FilePlus, FileSymlink, type LucideIcon } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { VirtualList } from "@/components/ui/virtual-list";
import { type FileDiff, isUnchanged } from "@/lib/evidence/change/diff";
import type { TreeRow } from "./tree";

const ROW_HEIGHT = 26;
const INDENT = 12;

interface FileTreeProps {
  rows: readonly TreeRow[];
  current: string | null;
  isViewed: (file: FileDiff) => boolean;
  /** How many findings and comments a file has. */
  notesIn: (file: FileDiff) => number;
  onOpen: (file: FileDiff) => void;
}

const keyOf = ({ path }: TreeRow): string => path;

function iconOf(file: FileDiff): LucideIcon {
  const { before, after } = file;
  if (!before || !after) return after ? FilePlus : FileMinus;
  if (isUnchanged(file)) return File;
  return before.path === after.path ? FilePen : FileSymlink;
}

export function FileTree({ rows, current, isViewed, notesIn, onOpen }: FileTreeProps): ReactNode {
  const [closed, setClosed] = useState<string[]>([]);
  const shown = useMemo(
    () => rows.filter(({ path }) => !closed.some((folder) => path !== folder && path.startsWith(folder))),
    [rows, closed],
  );
  const toggle = (path: string): void =>
    setClosed(closed.includes(path) ? closed.filter((folder) => folder !== path) : [...closed, path]);

  return (
    <VirtualList
      label="Files"
      items={shown}
      keyOf={keyOf}
      rowHeight={ROW_HEIGHT}
      reveal={current ?? undefined}
      className="flex-1 p-1.5"
    >
      {({ path, name, depth, file }) => {
        const isOpen = !closed.includes(path);
        const Icon = file ? iconOf(file) : ChevronRight;
        const notes = file ? notesIn(file) : 0;
        return (
          <button
            title={path}
            aria-expanded={file ? undefined : isOpen}
            aria-current={path === current}
            style={{ height: ROW_HEIGHT, paddingLeft: 6 + depth * INDENT }}
            onClick={() => (file ? onOpen(file) : toggle(path))}
            className={clsx(
              "flex w-full items-center gap-1.5 rounded-md pr-1.5 text-left text-xs hover:bg-wash aria-current:bg-accent-wash",
              (!file || isViewed(file)) && "text-muted",
            )}
          >
            <Icon className={clsx("text-muted", !file && isOpen && "rotate-90")} />
            <span className="flex-1 truncate">{file ? name : name.slice(0, -1)}</span>
            {notes > 0 && (
              <span
                title="Findings and comments"
                className="rounded-full bg-caution-wash px-1.5 text-2xs font-medium text-caution"
              >
                {notes}
              </span>
            )}
            {file && isViewed(file) && <Check aria-label="Viewed" />}
          </button>
        );
      }}
    </VirtualList>
  );
}
