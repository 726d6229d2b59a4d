import { useState } from "react";
import { useFeed } from "@/components/store/context";
import { KIND_GROUPS } from "@/lib/activity/kinds";
import { EVERY_COLOUR } from "@/lib/base/colours";
import type { EventQuery } from "./event-log";

/** Sets an unbound agent apart from a seat in `who`. */
export const AGENT_MARK = "@";

/** What the reader chose. An empty string is no choice. */
export interface Filters {
  scope: "all" | "task";
  who: string;
  kinds: string;
  colour: string;
  problems: boolean;
  search: string;
}

export const NO_FILTERS: Filters = { scope: "all", who: "", kinds: "", colour: "", problems: false, search: "" };

export function toEventQuery(
  { scope, who, kinds, colour, problems, search }: Filters,
  selectedTask: string | null,
): EventQuery {
  return {
    task: (scope === "task" && selectedTask) || undefined,
    ...(who.startsWith(AGENT_MARK) ? { agent: who.slice(AGENT_MARK.length) } : { seat: who || undefined }),
    kind: KIND_GROUPS[kinds],
    colour: EVERY_COLOUR.find((each) => each === colour),
    problems: problems || undefined,
    search: search.trim() || undefined,
  };
}

function formatFilters(filters: Filters): string {
  return new URLSearchParams({ ...filters, problems: String(filters.problems) }).toString();
}

/** Whatever is missing or unknown is no choice. */
function parseFilters(text: string | null): Filters {
  const saved = new URLSearchParams(text ?? "");
  return {
    scope: saved.get("scope") === "task" ? "task" : "all",
    who: saved.get("who") ?? "",
    kinds: Object.keys(KIND_GROUPS).find((group) => group === saved.get("kinds")) ?? "",
    colour: EVERY_COLOUR.find((colour) => colour === saved.get("colour")) ?? "",
    problems: saved.get("problems") === "true",
    search: saved.get("search") ?? "",
  };
}

/** They last as long as the tab: through a reload, but not into tomorrow, where they would hide things unnoticed. */
export function useFilters(): [Filters, (filters: Filters) => void] {
  const key = useFeed(({ snapshot }) => `holdpoint.stream:${snapshot?.state.info.root}`);
  const [filters, setFilters] = useState(() => parseFilters(sessionStorage.getItem(key)));

  function change(next: Filters): void {
    setFilters(next);
    sessionStorage.setItem(key, formatFilters(next));
  }

  return [filters, change];
}
