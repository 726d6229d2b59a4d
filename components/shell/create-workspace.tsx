import { FolderPlus } from "lucide-react";
import type { ReactNode } from "react";
import { useReadOnly, useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";

export function CreateWorkspace({ root }: { root: string }): ReactNode {
  const init = useCommand("init");
  const barrier = useWriteBarrier();
  const readOnly = useReadOnly();
  return (
    <EmptyState icon={FolderPlus} title="This project has no workspace yet">
      <code className="wrap-anywhere text-ink">{root}</code>
      <p>
        A workspace is plain files: <code>fcop/</code> for tasks and reports, <code>.holdpoint/</code> for the record,
        and <code>holdpoint.yaml</code> for your settings. Both folders stay out of git.
      </p>
      {!readOnly && (
        <Button variant="primary" disabled={init.pending || barrier !== null} onClick={() => init.run({ yes: true })}>
          Create the workspace
        </Button>
      )}
      <p className="text-xs">
        {barrier ?? (
          <>
            Or run <code>holdpoint init</code> there.
          </>
        )}
      </p>
      <RefusalNote refusal={init.refusal} />
    </EmptyState>
  );
}
