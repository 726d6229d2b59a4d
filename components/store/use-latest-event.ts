import type { WorkspaceState } from "@/lib/views/state";
import { useWorkspace } from "./context";

type ActivityKind = WorkspaceState["activity"][number]["kind"];

/** A revision that changes with each event of these kinds. */
export function useLatestEvent(...kinds: ActivityKind[]): string {
  return useWorkspace(({ activity }) => activity.findLast(({ kind }) => kinds.includes(kind))?.id ?? "");
}
