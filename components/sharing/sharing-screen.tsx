import type { ReactNode } from "react";
import { ActionsPane } from "@/components/actions/actions-pane";
import { LeasesPane } from "@/components/leases/leases-pane";
import { QuarantinePane } from "@/components/quarantine/quarantine-pane";
import { useChoice } from "@/components/store/address";
import { Page, Screen } from "@/components/ui/screen";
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
    <Screen title="Sharing" bar={<Segmented label="Show" segments={SEGMENTS} value={name} onChange={setName} />}>
      <Page>
        <Pane />
      </Page>
    </Screen>
  );
}
