import { Trash2 } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { useDraftComments } from "@/components/store/review";
import { Button } from "@/components/ui/button";
import { FIELD } from "@/components/ui/field";
import type { Place } from "@/lib/evidence/change/diff";
import type { LineComment } from "@/lib/fcop/line-comment";

export function isAt({ file, line }: Place): (other: Place | null) => boolean {
  return (other) => other?.file === file && other.line === line;
}

interface CommentBoxProps {
  task: string;
  place: Place;
  /** It was just asked for, and takes the focus. */
  isNew: boolean;
  onFocus: () => void;
  onMove: (line: number) => void;
}

/** A comment that has not gone out. It is kept as it is typed, so there is nothing to save. */
export function CommentBox({ task, place, isNew, onFocus, onMove }: CommentBoxProps): ReactNode {
  const [comments, setComments] = useDraftComments(task);
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (isNew) field.current?.focus({ preventScroll: true });
  }, [isNew]);

  const comment = comments.find(isAt(place));
  if (!comment) return null;
  const replace = (next: LineComment[]): void =>
    setComments(comments.flatMap((each) => (each === comment ? next : each)));

  return (
    <div className="space-y-1.5">
      <div className="flex items-center gap-2 text-2xs text-muted">
        <label className="flex items-center gap-1.5 font-medium text-ink">
          {place.line < 0 ? "Removed line" : "Line"}
          <input
            type="number"
            min={1}
            defaultValue={Math.abs(place.line)}
            onBlur={({ target: { valueAsNumber: line } }) =>
              Number.isInteger(line) && line > 0 && onMove(line * Math.sign(place.line))
            }
            className="h-6 w-16 rounded border bg-surface px-1 font-mono"
          />
        </label>
        <span className="flex-1">Goes to the agent when you block.</span>
        <Button variant="quiet" size="icon" aria-label="Delete the comment" onClick={() => replace([])}>
          <Trash2 />
        </Button>
      </div>
      <textarea
        ref={field}
        aria-label="Line comment"
        placeholder="What should change here?"
        value={comment.text}
        onFocus={onFocus}
        onChange={(event) => replace([{ ...comment, text: event.target.value }])}
        onKeyDown={({ key, ctrlKey, metaKey, nativeEvent, currentTarget }) => {
          const leaves = key === "Escape" || (key === "Enter" && (ctrlKey || metaKey));
          if (!leaves || nativeEvent.isComposing) return;
          currentTarget.blur();
          if (!comment.text.trim()) replace([]);
        }}
        className={`${FIELD} field-sizing-content max-h-48 min-h-12 resize-none`}
      />
    </div>
  );
}
