import { Inbox } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useWorkspace } from "@/components/store/context";
import { useLatestEvent } from "@/components/store/use-latest-event";
import { useQuery } from "@/components/store/use-query";
import { Callout, RefusalNote } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Heading } from "@/components/ui/heading";
import { Waiting } from "@/components/ui/screen";
import type { Triaged } from "@/server/commands/triage";
import { DraftCard } from "./draft-card";

export function QuarantinePane(): ReactNode {
  const revision = useWorkspace((state) => state.sharedFiles);
  // A new denylist changes what may be shown.
  const settings = useLatestEvent("settings");
  const [decided, setDecided] = useState<Triaged | null>(null);
  const { result: drafts, refusal } = useQuery("drafts", {}, `${revision} ${settings} ${decided?.to}`);
  const status = useRef<HTMLOutputElement>(null);

  function onDecided(outcome: Triaged): void {
    setDecided(outcome);
    // The card that held the focus is about to go.
    status.current?.focus();
  }

  return (
    <section aria-label="Quarantine" className="space-y-3">
      <output ref={status} tabIndex={-1} className="block outline-none empty:m-0">
        {decided && <Outcome {...decided} />}
      </output>
      <RefusalNote refusal={refusal} />
      {!drafts && !refusal && <Waiting>Scanning the drafts…</Waiting>}
      {drafts?.length === 0 && (
        <EmptyState icon={Inbox} title="No drafts are waiting">
          <p>
            An agent with no seat leaves its work in <code>_inbox/</code>. It shows here, for you or a seated agent to
            file or reject.
          </p>
        </EmptyState>
      )}
      {drafts && drafts.length > 0 && (
        <>
          <div className="flex flex-wrap items-baseline gap-x-3">
            <Heading total={drafts.length}>Drafts</Heading>
            <p className="text-xs text-muted">From writers with no seat. What a draft says of itself is not checked.</p>
          </div>
          <ul className="space-y-3">
            {drafts.map((draft) => (
              <DraftCard key={draft.path} draft={draft} onDecided={onDecided} />
            ))}
          </ul>
        </>
      )}
    </section>
  );
}

function Outcome({ outcome, draft, to }: Triaged): ReactNode {
  return (
    <Callout tone="neutral">
      {outcome === "filed" ? "Filed" : "Rejected"} <code>{draft}</code>
      {outcome === "filed" ? " as " : ". It is kept as "}
      <code>{to}</code>.
    </Callout>
  );
}
