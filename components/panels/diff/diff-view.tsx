import { CodeView, type CodeViewReactOptions } from "@pierre/diffs/react";
import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { useClient } from "@/components/store/context";
import { useDraftComments } from "@/components/store/review";
import { useShortcut } from "@/components/ui/use-shortcut";
import { count } from "@/lib/base/words";
import { type FileDiff, isUnchanged, type Place } from "@/lib/evidence/change/diff";
import type { TaskDiff } from "@/lib/views/tasks/views";
import { CommentBox, isAt } from "./comment-box";
import { FILE_HEADER_HEIGHT, FileHeader, LineCounts } from "./file-header";
import { FileTree } from "./file-tree";
import { firstChangedLine, Items } from "./items";
import { LineNote, type Note, NoteCard } from "./line-notes";
import { loadSides } from "./load-sides";
import { nameControls } from "./name-controls";
import { DIFF_STYLES, SYNTAX_THEME } from "./syntax-theme";
import { treeRows } from "./tree";
import { Unshown } from "./unshown";
import { useFolding } from "./use-folding";
import { useReveal, type Viewer } from "./use-reveal";

type Options = CodeViewReactOptions<{ line: number }, undefined>;

const FIXED_OPTIONS: Options = {
  theme: SYNTAX_THEME,
  preferredHighlighter: "highlights",
  unsafeCSS: DIFF_STYLES,
  overflow: "wrap",
  diffIndicators: "classic",
  hunkSeparators: "line-info-basic",
  stickyHeaders: true,
  onPostRender: nameControls,
  itemMetrics: { diffHeaderHeight: FILE_HEADER_HEIGHT },
  layout: { paddingTop: 0, paddingBottom: 0, gap: 0 },
};

interface DiffViewProps {
  /** The task's name. */
  task: string;
  diff: TaskDiff;
  notes: readonly Note[];
  split: boolean;
  takesComments: boolean;
  /** Stands above the first file, and scrolls with it. */
  children: ReactNode;
}

/** The files of a change as a tree, beside their lines. Only what is in view is drawn. */
export default function DiffView({ task, diff, notes, split, takesComments, children }: DiffViewProps): ReactNode {
  const client = useClient();
  const viewer = useRef<Viewer>(null);
  const rows = useMemo(() => treeRows(diff.files), [diff]);
  const files = useMemo(() => rows.flatMap(({ file }) => file ?? []), [rows]);
  const byPath = useMemo(() => new Map(files.map((file) => [file.path, file])), [files]);

  const [comments, setComments] = useDraftComments(task);
  const [newComment, setNewComment] = useState<Place | null>(null);
  const noted: Place[] = takesComments ? [...notes, ...comments] : [...notes];
  const notedIn = ({ path }: FileDiff): number[] => noted.filter(({ file }) => file === path).map(({ line }) => line);
  const folding = useFolding(task, (file) => notedIn(file).length > 0);

  const [cache] = useState(() => new Items());
  const items = files.map((file) =>
    cache.get(file, [...new Set([...(file.unshown ? [0] : []), ...notedIn(file)])], folding.isFolded(file)),
  );

  const [current, setCurrent] = useState<FileDiff | null>(null);
  const reveal = useReveal(viewer, (path) => {
    const file = byPath.get(path);
    if (file) folding.setFolded(file, false);
    setCurrent(file ?? null);
  });
  function goTo(file: FileDiff | undefined): void {
    if (!file) return;
    setCurrent(file);
    viewer.current?.scrollTo({ type: "item", id: file.path, align: "start" });
  }
  const at = files.findIndex(({ path }) => path === current?.path);
  useShortcut("J", () => goTo(files[at + 1]));
  useShortcut("K", () => goTo(files[at - 1]));
  useShortcut("V", () => {
    const file = files[Math.max(at, 0)];
    if (file) folding.setViewed(file, !folding.isViewed(file));
  });
  useShortcut("/", () => viewer.current?.openSearch({ mode: "find", scope: "all" }));

  function comment(place: Place, from?: Place): void {
    if (!comments.some(isAt(place))) {
      const moved = from && comments.find(isAt(from));
      setComments([...comments.filter((each) => each !== moved), { ...place, text: moved?.text ?? "" }]);
    }
    setNewComment(place);
    // The + would stay on a selected line.
    requestAnimationFrame(() => viewer.current?.clearSelectedLines());
  }
  function commentOnFile({ path }: FileDiff): void {
    const place = { file: path, line: firstChangedLine(items.find(({ id }) => id === path)?.fileDiff) };
    comment(place);
    reveal(place);
  }

  // New options would draw every file again.
  const latestComment = useRef(comment);
  useLayoutEffect(() => {
    latestComment.current = comment;
  });
  const options = useMemo(
    (): Options => ({
      ...FIXED_OPTIONS,
      diffStyle: split ? "split" : "unified",
      loadDiffFiles: ({ name }) => loadSides(client, task, byPath.get(name)),
      enableGutterUtility: takesComments,
      onGutterUtilityClick: ({ start, side }, { item }) =>
        latestComment.current({ file: item.id, line: side === "deletions" ? -start : start }),
    }),
    [split, takesComments, client, task, byPath],
  );

  const changed = files.filter((file) => !isUnchanged(file));
  const total = (kind: "added" | "removed"): number => changed.reduce((sum, file) => sum + file[kind], 0);
  return (
    <div className="flex min-h-0 flex-1">
      <nav aria-label="Changed files" className="flex w-64 shrink-0 flex-col border-r max-lg:hidden">
        <p className="flex h-9 shrink-0 items-center gap-2 border-b px-3 text-xs">
          <span className="font-semibold">{count(changed.length + diff.omitted, "file")}</span>
          <LineCounts added={total("added")} removed={total("removed")} />
          <span className="ml-auto text-muted">{changed.filter(folding.isViewed).length} viewed</span>
        </p>
        <FileTree
          rows={rows}
          current={current?.path ?? null}
          isViewed={folding.isViewed}
          notesIn={(file) => notedIn(file).length}
          onOpen={({ path }) => reveal({ file: path, line: 0 })}
        />
      </nav>
      <CodeView
        ref={viewer}
        items={items}
        options={options}
        className="relative min-w-0 flex-1 overflow-y-auto"
        onScroll={(top, view) => {
          const first = files.findLast(({ path }) => (view.getTopForItem(path) ?? Infinity) <= top + 1);
          const isAtEnd = top + view.getHeight() >= view.getScrollHeight() - 1;
          if (!isAtEnd) setCurrent(first ?? null);
        }}
        renderCodeViewHeader={() => children}
        renderCustomHeader={({ id }) => {
          const file = byPath.get(id);
          return (
            file && (
              <FileHeader
                file={file}
                diff={diff}
                folded={folding.isFolded(file)}
                viewed={folding.isViewed(file)}
                onFold={(folded) => folding.setFolded(file, folded)}
                onViewed={(viewed) => folding.setViewed(file, viewed)}
                onComment={takesComments && file.hunks ? () => commentOnFile(file) : undefined}
              />
            )
          );
        }}
        renderAnnotation={({ metadata: { line } }, _, { id }) => {
          const [place, file] = [{ file: id, line }, byPath.get(id)];
          return (
            <div className="space-y-1.5 p-2 font-sans text-sm whitespace-normal text-ink">
              {line === 0 && file?.unshown && <Unshown task={task} file={file} />}
              {notes.filter(isAt(place)).map((note, index) => (
                <LineNote key={index} note={note} />
              ))}
              {takesComments && comments.some(isAt(place)) && (
                <NoteCard tone="accent">
                  <CommentBox
                    key={line}
                    task={task}
                    place={place}
                    isNew={isAt(place)(newComment)}
                    onFocus={() => setNewComment(null)}
                    onMove={(to) => {
                      if (to === line) return;
                      comment({ file: id, line: to }, place);
                      reveal({ file: id, line: to });
                    }}
                  />
                </NoteCard>
              )}
            </div>
          );
        }}
      />
    </div>
  );
}
