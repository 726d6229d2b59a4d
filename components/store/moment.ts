import { createContext, use } from "react";

export const MomentContext = createContext<string | null>(null);

/** The past moment that the views show, or null on the live page. */
export function useMoment(): string | null {
  return use(MomentContext);
}

const REPLAY_PARAMETERS = ["view", "at", "since", "until"];

/** `search`, staying at the moment and in the span of the replay that is open. */
export function withinReplay(search: string): string {
  const params = new URLSearchParams(search);
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (REPLAY_PARAMETERS.includes(name) && !params.has(name)) params.set(name, value);
  }
  return `?${params.toString()}`;
}
