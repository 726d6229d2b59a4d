import { shallow } from "zustand/shallow";
import { useFeedLater } from "@/components/store/use-later";
import { useNow } from "@/components/store/use-now";
import type { Need, Sources } from "@/lib/needs/need";
import { needsOf } from "@/lib/needs/needs";

/** The title, the count and the lines all ask at once. A past moment asks beside the present, with its own docket. */
const answers = new WeakMap<Sources["docket"], { given: unknown[]; needs: Need[] }>();

function sharedNeeds(sources: Sources, now: number): Need[] {
  const { tasks, seats, problems, docket } = sources;
  const given = [tasks, seats, problems, now];
  const last = answers.get(docket);
  if (last && shallow(last.given, given)) return last.needs;
  const found = needsOf(sources, now);
  const needs = last && JSON.stringify(last.needs) === JSON.stringify(found) ? last.needs : found;
  answers.set(docket, { given, needs });
  return needs;
}

/** Null until the first snapshot has come. Redraws only when a line changes. */
export function useNeeds(): Need[] | null {
  const now = useNow();
  return useFeedLater(({ snapshot }) => snapshot && sharedNeeds(snapshot.state, now));
}
