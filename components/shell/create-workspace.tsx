import { FolderPlus } from "lucide-react";
import type { ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Sentence } from "@/components/ui/sentence";

export function CreateWorkspace({ root }: { root: string }): ReactNode {
  const init = useCommand("init");
  const barrier = useWriteBarrier();

  return (
    <EmptyState icon={FolderPlus} title="This project has no workspace yet">
      <code className="wrap-anywhere text-ink">{root}</code>
      <p>
        A workspace is plain files: <code>fcop/</code> for tasks and reports, <code>.holdpoint/</code> for the record,
        and <code>holdpoint.yaml</code> for your settings. Both folders stay out of git.
      </p>
      <CommandButton runs={init} input={{ yes: true }} variant="primary" size="regular">
        Create the workspace
      </CommandButton>
      <p className="text-xs">
        <Sentence text={barrier ?? "Or run `holdpoint init` there."} />
      </p>
      <RefusalNote refusal={init.refusal} />
    </EmptyState>
  );
}
