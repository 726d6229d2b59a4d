import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { useReadOnly } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { useQuery } from "@/components/store/use-query";
import { Badge } from "@/components/ui/badge";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";
import { HandoffCard } from "./handoff-card";
import { ReplyForm } from "./reply-form";

export function Conversation({ id, revision }: { id: string; revision: string }): ReactNode {
  const { result, refusal } = useQuery("handoff read", { handoff: id }, revision);
  const closing = useCommand("handoff close");

  const readOnly = useReadOnly();
  // What could not be scanned again is not left on show.
  const thread = refusal ? undefined : result?.threads[0];

  return (
    <section aria-label="Conversation" className="min-w-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-3 p-4">
        <RefusalNote refusal={refusal ?? closing.refusal} />
        {thread && (
          <>
            <div className="flex flex-wrap items-center gap-2">
              <h3 className="min-w-0 text-base font-semibold wrap-anywhere">{thread.topic}</h3>
              {thread.status === "LIVE" ? (
                <Badge tone="accent" label="Live" />
              ) : (
                <Badge tone="neutral" icon={Check} label="Closed" />
              )}
              {thread.status === "LIVE" && (
                <CommandButton runs={closing} input={{ handoff: thread.id }} className="ml-auto">
                  Close thread
                </CommandButton>
              )}
            </div>
            <p className="text-xs text-muted">{result?.notice}</p>
            {thread.handoffs.map((handoff) => (
              <HandoffCard key={handoff.id} handoff={handoff} />
            ))}
            {!readOnly && <ReplyForm thread={thread} />}
          </>
        )}
      </div>
    </section>
  );
}
