import { Inbox, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/store/context";
import { CommandLine } from "@/components/ui/command-line";
import { EmptyState } from "@/components/ui/empty-state";

/** In place of the panel: the address names a task that is not here, or there are none. */
export function NoTask({ wanted }: { wanted: string | null }): ReactNode {
  const { readOnly } = useWorkspace((state) => state.info);
  if (wanted !== null) {
    return (
      <EmptyState icon={SearchX} title="No such task">
        <p className="wrap-anywhere">
          <code>{wanted}</code> is not in this workspace. Pick a card on the board.
        </p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Inbox} title="No tasks yet">
      {readOnly === null && (
        <>
          <p>Send one, and the evidence for it will show here as the work goes on.</p>
          <CommandLine command={`holdpoint task new --to DEV --title "My first task"`} />
        </>
      )}
    </EmptyState>
  );
}
