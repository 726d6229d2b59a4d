import type { ReactNode } from "react";
import { useChoice } from "@/components/store/address";
import { Page, Screen } from "@/components/ui/screen";
import { Segmented } from "@/components/ui/segmented";
import { ActionsPane } from "./actions/actions-pane";
import { LeasesPane } from "./leases/leases-pane";
import { QuarantinePane } from "./quarantine/quarantine-pane";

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
