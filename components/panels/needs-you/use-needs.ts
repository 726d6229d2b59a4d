import { useMemo, useSyncExternalStore } from "react";
import { shallow } from "zustand/shallow";
import type { Feed } from "@/components/store/client";
import { subscribeLater, useFeedLater } from "@/components/store/use-later";
import { useNow } from "@/components/store/use-now";
import { useOwnWorkspace, useWorkspaces, type LabelledWorkspace } from "@/components/store/workspaces";
import type { Need, Sources } from "@/lib/views/needs/rules/need";
import { byKindThenAge, listNeeds } from "@/lib/views/needs/needs";

export interface WorkspaceNeed {
  /** Two workspaces can give their lines the same id. */
  key: string;
  need: Need;
  from: LabelledWorkspace;
}

const NONE: Need[] = [];

/** The title, the count and the lines all ask at once. A past moment asks beside the present, with its own open items. */
const answers = new WeakMap<Sources["openItems"], { given: unknown[]; needs: Need[] }>();

function sharedNeeds(sources: Sources, now: number): Need[] {
  const { tasks, seats, problems, openItems } = sources;
  const given = [tasks, seats, problems, now];
  const last = answers.get(openItems);
  if (last && shallow(last.given, given)) return last.needs;
  const found = listNeeds(sources, now);
  const needs = last && JSON.stringify(last.needs) === JSON.stringify(found) ? last.needs : found;
  answers.set(openItems, { given, needs });
  return needs;
}

/** An offline workspace's clock stops when it was last heard, or its silence would read as stalled agents. */
function needsIn({ snapshot }: Feed, lastHeard: string | null | undefined, now: number): Need[] {
  return snapshot ? sharedNeeds(snapshot.state, lastHeard ? Date.parse(lastHeard) : now) : NONE;
}

/** This workspace's lines. Redraws only when one changes. */
export function useNeeds(): Need[] {
  const now = useNow();
  const lastHeard = useOwnWorkspace()?.lastHeard;
  return useFeedLater((feed) => needsIn(feed, lastHeard, now));
}

/** Every workspace's lines as one list. Those that cannot be answered, being offline, come last. */
export function useAllNeeds(): WorkspaceNeed[] {
  const { all } = useWorkspaces();
  const now = useNow();
  const subscribe = useMemo(() => subscribeLater(all.map(({ client }) => client.feed)), [all]);
  const read = useMemo(() => createNeedsReader(all, now), [all, now]);
  return useSyncExternalStore(subscribe, read, read);
}

/** It gives the same list until a line changes. */
function createNeedsReader(all: readonly LabelledWorkspace[], now: number): () => WorkspaceNeed[] {
  let lists: Need[][] = [];
  let merged: WorkspaceNeed[] = [];
  return () => {
    const next = all.map(({ client, lastHeard }) => needsIn(client.feed.getState(), lastHeard, now));
    if (shallow(lists, next)) return merged;
    lists = next;
    merged = all
      .flatMap((from, index) =>
        (next[index] ?? NONE).map((need) => ({ key: `${from.workspace}/${need.id}`, need, from })),
      )
      .sort((a, b) => Number(b.from.online) - Number(a.from.online) || byKindThenAge(a.need, b.need));
    return merged;
  };
}
