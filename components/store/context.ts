import { createContext, use } from "react";
import { useStore } from "zustand";
import type { WorkspaceState } from "@/lib/views/state";
import type { Client, Feed } from "./client";

export const ClientContext = createContext<Client | null>(null);

export function useClient(): Client {
  const client = use(ClientContext);
  if (!client) throw new Error("A view was rendered outside ClientContext.");
  return client;
}

export function useFeed<Part>(select: (feed: Feed) => Part): Part {
  return useStore(useClient().feed, select);
}

/** Redraws only when the selected part changes. */
export function useWorkspace<Part>(select: (state: WorkspaceState) => Part): Part {
  return useFeed(({ snapshot }) => {
    if (!snapshot) throw new Error("A view was rendered before the first snapshot.");
    return select(snapshot.state);
  });
}

/** Why the page cannot change anything now, or null when it can. */
export function useWriteBarrier(): string | null {
  return useFeed(({ link, snapshot }) =>
    link === "live" && snapshot ? snapshot.state.info.readOnly : "Actions are off until the connection is back.",
  );
}

export function useReadOnly(): boolean {
  return useFeed(({ snapshot }) => Boolean(snapshot?.state.info.readOnly));
}
