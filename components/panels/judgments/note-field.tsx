import { useRef, type ReactNode } from "react";
import { FIELD } from "@/components/ui/field";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { TaskDetail } from "@/lib/views/tasks/views";
import { useRemarks } from "./use-remarks";

/** The words that go out with the next judgment. Leaving it hands the keys back to the page. */
export function NoteField({ detail }: { detail: TaskDetail }): ReactNode {
  const { note, setNote, standIn } = useRemarks(detail);
  const field = useRef<HTMLTextAreaElement>(null);
  useShortcut("M", () => field.current?.focus());
  return (
    <textarea
      ref={field}
      rows={1}
      aria-label="Note to the agent"
      aria-keyshortcuts="M"
      placeholder={standIn ? "A note, or Block sends the verdict" : "A note to the agent"}
      value={note}
      onChange={(event) => setNote(event.target.value)}
      onKeyDown={({ key, nativeEvent, currentTarget }) => {
        if (key === "Escape" && !nativeEvent.isComposing) currentTarget.blur();
      }}
      className={`${FIELD} field-sizing-content max-h-24 flex-1 basis-48 resize-none @max-xl:order-first @max-xl:basis-full`}
    />
  );
}
