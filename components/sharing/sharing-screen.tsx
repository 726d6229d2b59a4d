import type { ReactNode } from "react";
import { ActionsPane } from "@/components/actions/actions-pane";
import { LeasesPane } from "@/components/leases/leases-pane";
import { QuarantinePane } from "@/components/quarantine/quarantine-pane";
import { useChoice } from "@/components/store/address";
import { Segmented } from "@/components/ui/segmented";

const NAMES = ["actions", "leases", "quarantine"] as const;
const PANES = {
  actions: { label: "Actions", Pane: ActionsPane },
  leases: { label: "Leases", Pane: LeasesPane },
  quarantine: { label: "Quarantine", Pane: QuarantinePane },
};
const SEGMENTS = NAMES.map((value) => ({ value, label: PANES[value].label }));

/** How the agents get on in one directory. */
export function SharingScreen(): ReactNode {
  const [name, setName] = useChoice("pane", NAMES);
  const { Pane } = PANES[name];
  return (
    <section aria-label="Sharing" className="flex min-h-0 flex-1 flex-col bg-canvas">
      <div className="border-b bg-surface">
        <div className="mx-auto flex max-w-5xl flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
          <h2 className="text-base font-semibold tracking-tight">Sharing</h2>
          <Segmented label="Show" segments={SEGMENTS} value={name} onChange={setName} />
        </div>
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto max-w-5xl p-4">
          <Pane />
        </div>
      </div>
    </section>
  );
}
