import { searchWith, WORKSPACE } from "@/components/store/address";

export const OVERVIEW = "workspaces";

/** A view of a workspace. Selections and filters are left behind, since they mean nothing there. */
export function searchForWorkspace(workspace: string, view: string | null = null): string {
  return searchWith(searchWith("", WORKSPACE, workspace), "view", view);
}
