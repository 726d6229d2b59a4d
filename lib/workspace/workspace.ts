import type { Activity } from "@/lib/activity/activity";
import type { Envelopes } from "@/lib/fcop/envelopes";
import type { Team } from "@/lib/fcop/manifest";
import type { Ledger } from "@/lib/ledger/ledger";
import type { Settings } from "@/lib/settings/settings";
import type { Problem } from "./views";

/** Everything that was read from a project's files. All that Holdpoint shows is derived from this and from git. */
export interface Workspace {
  team: Team;
  /** As ADMIN last accepted them. */
  settings: Settings;
  envelopes: Envelopes;
  ledger: Ledger;
  activity: Activity;
  /** Faults in files other than envelopes. */
  faults: Problem[];
}
