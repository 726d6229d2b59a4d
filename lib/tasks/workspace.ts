import type { Activity } from "@/lib/activity/activity";
import type { AgentEvent } from "@/lib/activity/event";
import type { Listed } from "@/lib/fcop/envelope-index";
import type { Envelopes } from "@/lib/fcop/envelopes";
import type { Team } from "@/lib/fcop/manifest";
import type { LedgerEntry } from "@/lib/ledger/entry";
import type { Ledger } from "@/lib/ledger/ledger";
import type { WorkPeriod } from "@/lib/ledger/work-periods";
import type { Settings } from "@/lib/settings/settings";

/** Everything that was read from a project's files. All that Holdpoint shows is derived from this and from git. */
export interface Workspace {
  team: Team;
  /** As ADMIN last accepted them. */
  settings: Settings;
  envelopes: Envelopes;
  ledger: Ledger;
  activity: Activity;
  /** For work from before the days that `activity` holds. Absent where there is no more to read. */
  earlierEvents?: EarlierEvents;
  /** What git last said of each task's delivery, by the task's name. Absent where git was not asked. */
  fates?: ReadonlyMap<string, Fate>;
  /** The tasks that each task's work would conflict with, by its name. Absent where git was not asked. */
  clashes?: ReadonlyMap<string, Clash[]>;
  /** Faults in files other than envelopes. */
  faults: Problem[];
}

/** What a read of the files found. A changed envelope comes as it was, and as it is. */
export interface News {
  /** What was read anew, so that nothing derived from it before can be kept. */
  restarted: false | "events" | "ledger and events";
  envelopes: Listed[];
  entries: LedgerEntry[];
  events: AgentEvent[];
}

export interface EarlierEvents {
  holdsFrom(at: string): boolean;
  /** Reads the files. */
  during(period: WorkPeriod): readonly AgentEvent[];
}

/** What became of a delivery. Only a session's is `discarded`, when its folder holds the base again. */
export type Fate = "landed" | "reverted" | "discarded" | "absent";

/** Another task whose work has not landed either, and the files in which the two conflict. */
export interface Clash extends TaskLink {
  files: string[];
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
