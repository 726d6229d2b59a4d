import { createContext, use } from "react";
import { ClientContext } from "./context";
import type { Served, Serving } from "./feeds";

export interface LabelledWorkspace extends Served {
  /** Its name, made unlike every other's. */
  label: string;
}

export interface Workspaces extends Pick<Serving, "link" | "redis"> {
  all: readonly LabelledWorkspace[];
}

/** An exported recording has none. */
export const WorkspacesContext = createContext<Workspaces>({ link: "live", redis: null, all: [] });

export function useWorkspaces(): Workspaces {
  return use(WorkspacesContext);
}

/** With one workspace, the page says nothing of there being others. */
export function useHasManyWorkspaces(): boolean {
  return useWorkspaces().all.length > 1;
}

/** The workspace that this view reads. */
export function useOwnWorkspace(): LabelledWorkspace | undefined {
  const client = use(ClientContext);
  return useWorkspaces().all.find((workspace) => workspace.client === client);
}
