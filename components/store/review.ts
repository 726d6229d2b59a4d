import type { Place } from "@/lib/evidence/change/diff";
import type { LineComment } from "@/lib/fcop/line-comment";
import { searchWith } from "./address";
import { useDraft } from "./use-draft";

/** The parameter that opens the review screen: `all`, `since` or the hash of one commit. */
export const REVIEW = "review";
/** The parameter that names a place in the diff, as `FILE:LINE`. */
export const LINE = "line";

export function searchForReview(search: string, scope: string | null, place?: Place): string {
  return searchWith(searchWith(search, REVIEW, scope), LINE, place ? `${place.file}:${place.line}` : null);
}

export function parsePlace(written: string | null): Place | null {
  const [, file, line] = /^(.+):(-?\d+)$/s.exec(written ?? "") ?? [];
  return file ? { file, line: Number(line) } : null;
}

const NO_COMMENTS: LineComment[] = [];
const NONE_VIEWED: Record<string, string> = {};

/** The line comments that have not gone out yet. */
export function useDraftComments(task: string): [LineComment[], (comments: LineComment[]) => void] {
  return useDraft(`comments ${task}`, NO_COMMENTS);
}

export function useDraftReason(task: string, form = "verdict"): [string, (reason: string) => void] {
  return useDraft(`reason ${form} ${task}`, "");
}

/** For each file marked as viewed, which content that was. */
export function useViewed(task: string): [Record<string, string>, (viewed: Record<string, string>) => void] {
  return useDraft(`viewed ${task}`, NONE_VIEWED);
}
