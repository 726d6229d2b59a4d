import { useEffect, useState } from "react";
import { useMayCreate } from "@/components/panels/create/composer";
import { useViews } from "@/components/screens/views";
import { useClient, useFeed, useWorkspace } from "@/components/store/context";
import { useThrottled } from "@/components/store/use-throttled";
import { useWorkspaces } from "@/components/store/workspaces";
import type { Reply } from "@/lib/api/messages";
import type { RefusalData } from "@/lib/base/refusal";
import { capitalised } from "@/lib/base/words";
import type { Findings } from "@/lib/views/search/hits";
import { holdsAll, splitQuery } from "@/lib/views/search/terms";
import { actionEntries, cardEntry, type PaletteEntry, hitEntry, workspaceEntry } from "./entries";

const TYPING_MS = 60;
const REFRESH_MS = 2000;
const MAX_PER_GROUP = 8;
const RECENT_TASKS = 4;

interface Group {
  heading: string;
  entries: PaletteEntry[];
  total: number;
}

interface Groups {
  groups: Group[];
  /** What is shown still answers an earlier query. */
  searching: boolean;
  gaps: string[];
  refusal: RefusalData | null;
}

/** The page's own actions at once, and what the server finds as it comes. */
export function useGroups(typed: string): Groups {
  const client = useClient();
  const cards = useWorkspace((state) => state.tasks);
  const mayCreate = useMayCreate();
  const views = useViews();
  const others = useWorkspaces().all.filter((workspace) => workspace.client !== client);
  const [answer, setAnswer] = useState<{ query: string; reply: Reply<Findings> } | null>(null);
  const news = useFeed(({ link, snapshot }) => `${link} ${snapshot?.seq}`);
  const revision = useThrottled(news, REFRESH_MS);
  const terms = splitQuery(typed);
  const query = terms.length > 0 ? typed.trim() : "";

  useEffect(() => {
    let wanted = true;
    async function ask(): Promise<void> {
      const reply = query ? await client.call("search", { words: [query], limit: MAX_PER_GROUP }) : null;
      if (wanted) setAnswer(reply && { query, reply });
    }
    const timer = setTimeout(() => void ask(), TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [client, query, revision]);

  const reply = query ? answer?.reply : undefined;
  const findings = reply?.ok ? reply.result : null;
  const actions = [...actionEntries(mayCreate, views), ...others.map(workspaceEntry)].filter(({ title }) =>
    holdsAll(title, terms),
  );
  const recent = query ? [] : cards.slice(0, RECENT_TASKS).map((card) => cardEntry(card, cards));
  const groups = [
    { heading: "Recently changed", entries: recent, total: recent.length },
    { heading: "Actions", entries: actions, total: actions.length },
    ...[...new Set(findings?.hits.map(({ kind }) => kind))].map((kind) => ({
      heading: `${capitalised(kind)}s`,
      entries: findings?.hits.filter((hit) => hit.kind === kind).map((hit) => hitEntry(hit, cards)) ?? [],
      total: findings?.totals[kind] ?? 0,
    })),
  ];
  return {
    groups: groups.filter(({ entries }) => entries.length > 0),
    searching: query !== "" && answer?.query !== query,
    gaps: findings?.gaps ?? [],
    refusal: reply && !reply.ok ? reply.error : null,
  };
}
