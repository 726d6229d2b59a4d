import { createContext, use } from "react";
import { ClientContext } from "./context";
import type { Served, Serving } from "./feeds";

export interface Workspace extends Served {
  /** Its name, made unlike every other's. */
  label: string;
}

export interface Workspaces extends Pick<Serving, "link" | "redis"> {
  all: readonly Workspace[];
}

/** An exported recording has none. */
export const WorkspacesContext = createContext<Workspaces>({ link: "live", redis: null, all: [] });

export function useWorkspaces(): Workspaces {
  return use(WorkspacesContext);
}

/** With one workspace, the page says nothing of there being others. */
export function useHasMany(): boolean {
  return useWorkspaces().all.length > 1;
}

/** The workspace that this view reads. */
export function useOwnWorkspace(): Workspace | undefined {
  const client = use(ClientContext);
  return useWorkspaces().all.find((workspace) => workspace.client === client);
}
