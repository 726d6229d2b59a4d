import type { ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { FormFoot } from "@/components/ui/form";
import { shortId } from "@/lib/fcop/names";
import type { TaskDetail } from "@/lib/views/tasks/views";

/** Archiving is no judgment, so it takes no reason. */
export function ArchiveForm({ detail, onClose }: { detail: TaskDetail; onClose: () => void }): ReactNode {
  const archive = useCommand("task archive", onClose);
  const barrier = useWriteBarrier();

  return (
    <form
      aria-label="Archive"
      className="space-y-2"
      onSubmit={(event) => {
        event.preventDefault();
        archive.run({ task: detail.path });
      }}
    >
      <RefusalNote refusal={archive.refusal} />
      <FormFoot
        note={
          <>
            {detail.acceptance === "unjudged" && (
              <span className="font-medium text-caution">Nobody has judged it. </span>
            )}
            {barrier ?? "It goes to Archive, where it cannot be judged or reopened."}
          </>
        }
      >
        <Button variant="quiet" onClick={onClose}>
          Back
        </Button>
        <Button type="submit" variant="primary" disabled={barrier !== null || archive.pending}>
          Archive {shortId(detail.id)}
        </Button>
      </FormFoot>
    </form>
  );
}
