import { useSyncExternalStore } from "react";

const NAVIGATED = "holdpoint:navigated";
/** The parameter that names the chosen workspace. With only one, it is left out. */
export const WORKSPACE = "workspace";

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  addEventListener("popstate", onChange, listening);
  addEventListener(NAVIGATED, onChange, listening);
  return () => listening.abort();
}

/** `search`, staying in the chosen workspace unless it names another. */
export function withinWorkspace(search: string, chosen: string | null): string {
  return chosen && !new URLSearchParams(search).has(WORKSPACE) ? searchWith(search, WORKSPACE, chosen) : search;
}

/** Changes the query without loading the page again, so the socket stays up. */
export function navigate(how: "pushState" | "replaceState", search: string): void {
  const target = withinWorkspace(search, new URLSearchParams(location.search).get(WORKSPACE));
  if (target === location.search) return;
  history[how](null, "", target || location.pathname);
  dispatchEvent(new Event(NAVIGATED));
}

export function useSearch(): string {
  return useSyncExternalStore(
    subscribe,
    () => location.search,
    () => "",
  );
}

export function useParameter(name: string): string | null {
  return useSyncExternalStore(
    subscribe,
    () => new URLSearchParams(location.search).get(name),
    () => null,
  );
}

/** `search` with one parameter set, or removed by null. */
export function searchWith(search: string, name: string, value: string | null): string {
  const params = new URLSearchParams(search);
  if (value === null) params.delete(name);
  else params.set(name, value);
  return params.size > 0 ? `?${params.toString()}` : "";
}

/** A choice that lives in the address. The first is the default, and is left out of it. */
export function useChoice<Choice extends string>(
  name: string,
  choices: readonly [Choice, ...Choice[]],
): [Choice, (choice: Choice) => void] {
  const written = useParameter(name);
  const [usual] = choices;
  return [
    choices.find((choice) => choice === written) ?? usual,
    (choice) => navigate("replaceState", searchWith(location.search, name, choice === usual ? null : choice)),
  ];
}

export const OVERVIEW = "workspaces";

/** A view of a workspace. Selections and filters are left behind, since they mean nothing there. */
export function searchForWorkspace(workspace: string, view: string | null = null): string {
  return searchWith(searchWith("", WORKSPACE, workspace), "view", view);
}

/** Real workspaces repeat ids, so `path` may be given to say which file is meant. */
export function searchForIssue(id: string, path?: string | null): string {
  return `?${new URLSearchParams({ view: "issues", issue: id, ...(path && { at: path }) }).toString()}`;
}
