import { useState } from "react";
import { useFeed } from "@/components/store/context";
import { type Filters, formatFilters, parseFilters } from "./filters";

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
