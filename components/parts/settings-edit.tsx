import { createPatch } from "diff";
import { useState, type ReactNode } from "react";
import { useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useQuery } from "@/components/store/use-query";
import { Button } from "@/components/ui/button";
import { Callout, RefusalNote } from "@/components/ui/callout";
import { Sentence } from "@/components/ui/sentence";
import type { Problem } from "@/lib/tasks/workspace";
import { Patch } from "./patch/patch";

/** The edit that waits, and the way to put exactly that edit in force. */
export function SettingsEdit({ problem }: { problem: Problem }): ReactNode {
  const accept = useCommand("config accept");
  // A further edit is shown only when asked for, or it could slip in under a click meant for this one.
  const [shownCause, setShownCause] = useState(problem.cause);
  const { result, refusal } = useQuery("config show", {}, shownCause);
  const editedAgain = shownCause !== problem.cause;
  const barrier = useWriteBarrier();
  if (!result?.waiting) return <RefusalNote refusal={refusal} />;
  const { text, digest, fault } = result.waiting;

  function showLatest(): void {
    accept.dismissRefusal();
    setShownCause(problem.cause);
  }

  return (
    <div className="mt-2 space-y-2">
      <div className="max-h-64 overflow-y-auto rounded-md border bg-surface">
        <Patch path={problem.path} patch={createPatch(problem.path, result.accepted, text)} />
      </div>
      {fault && (
        <Callout tone="caution">
          <Sentence text={fault} />
        </Callout>
      )}
      {editedAgain ? (
        <Callout tone="caution" role="alert">
          It was edited again since you opened it.{" "}
          <button className="font-medium underline" onClick={showLatest}>
            Show the new edit
          </button>
        </Callout>
      ) : (
        <RefusalNote refusal={accept.refusal} />
      )}
      <div className="flex items-center gap-3">
        <p className="flex-1 text-xs text-muted">
          <Sentence text={barrier ?? "Holdpoint will run the commands in it."} />
        </p>
        <Button
          variant="primary"
          disabled={accept.pending || editedAgain || fault !== null || barrier !== null}
          onClick={() => accept.run({ seen: digest })}
        >
          Accept these settings
        </Button>
      </div>
    </div>
  );
}
