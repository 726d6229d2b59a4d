import { useDraftComments, useDraftReason } from "@/components/store/review";
import { isDoubted } from "@/lib/evidence/verdict";
import { typeLineComment } from "@/lib/fcop/line-comment";
import type { TaskDetail } from "@/lib/views/tasks/views";

/** What the judge has written about a task and not yet sent. */
export interface Remarks {
  note: string;
  setNote: (note: string) => void;
  /** The line comments, as `block` takes them. */
  comments: string[];
  isEmpty: boolean;
  /** What a block says where no note is written: the verdict's sentence, if that speaks against the work. */
  standIn: string;
  clear: () => void;
}

export function useRemarks({ name, evidence }: TaskDetail): Remarks {
  const [note, setNote] = useDraftReason(name);
  const [drafts, setDrafts] = useDraftComments(name);
  const comments = drafts.filter(({ text }) => text.trim()).map(typeLineComment);
  const isAgainst = isDoubted(evidence.verdict);
  return {
    note,
    setNote,
    comments,
    isEmpty: !note.trim() && comments.length === 0,
    standIn: isAgainst && comments.length === 0 ? evidence.summary : "",
    clear() {
      setNote("");
      setDrafts([]);
    },
  };
}
