import { KIND_GROUPS } from "@/lib/activity/kinds";
import { EVERY_COLOUR } from "@/lib/activity/verdicts";
import type { Query } from "./event-log";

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

export function queryOf({ scope, who, kinds, colour, problems, search }: Filters, selectedTask: string | null): Query {
  return {
    task: (scope === "task" && selectedTask) || undefined,
    ...(who.startsWith(AGENT_MARK) ? { agent: who.slice(AGENT_MARK.length) } : { seat: who || undefined }),
    kind: KIND_GROUPS[kinds],
    colour: EVERY_COLOUR.find((each) => each === colour),
    problems: problems || undefined,
    search: search.trim() || undefined,
  };
}

export function formatFilters(filters: Filters): string {
  return new URLSearchParams({ ...filters, problems: String(filters.problems) }).toString();
}

/** Whatever is missing or unknown is no choice. */
export function parseFilters(text: string | null): Filters {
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
