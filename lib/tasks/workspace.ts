import type { Activity } from "@/lib/activity/activity";
import type { Envelopes } from "@/lib/fcop/envelopes";
import type { Team } from "@/lib/fcop/manifest";
import type { Ledger } from "@/lib/ledger/ledger";
import type { Settings } from "@/lib/settings/settings";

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

export interface TaskLink {
  id: string;
  name: string;
}

export interface Problem {
  code:
    | "lost"
    | "unreadable"
    | "unfinished_write"
    | "two_folders"
    | "repeated_id"
    | "misplaced"
    | "judgment_edited"
    | "judgment_deleted"
    | "evidence_edited"
    | "chain_broken"
    | "sender_mismatch"
    | "settings_waiting";
  path: string;
  cause: string;
  remedy: string;
  /** When it began, where that is known. */
  since?: string;
}
