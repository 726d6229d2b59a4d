import type { AgentEvent } from "@/lib/activity/event";
import type { Work } from "@/lib/evidence/change/work";
import type { Envelope } from "@/lib/fcop/envelope";
import type { Team } from "@/lib/fcop/manifest";
import type { LedgerEntry } from "@/lib/ledger/entry";
import type { Settings } from "@/lib/settings/settings";
import type { TaskCommit, TaskDiff, WorkspaceInfo } from "@/lib/views/tasks/views";

/** What git said of a task from a moment on. */
export interface WorkAt {
  at: string;
  work: Work;
  /** The disk was read too, as it is for a recording's last moment. */
  isWhole?: boolean;
}

/** All that replay needs of a workspace, as plain JSON: sent to a live page, or set into an exported one. */
export interface Recording {
  version: 1;
  info: WorkspaceInfo;
  team: Team;
  /** The span that can be replayed. What came before it is there only so that its start is right. */
  from: string;
  to: string;
  envelopes: Envelope[];
  entries: LedgerEntry[];
  events: AgentEvent[];
  /** Older events were left out to bound its size. */
  truncated: boolean;
  /** Tasks that were finished well before the span were left out, for the same reason. */
  lacksEarlierTasks?: boolean;
  /** Each accepted version, oldest first. */
  settings: { at: string; settings: Settings }[];
  /** By a task's file name, oldest first. */
  work: Record<string, WorkAt[]>;
  /** What checks printed, by run. */
  outputs: Record<string, string>;
  /** Each task's own commits by its file name, with each file's patch. Only packages hold these. */
  diffs: Record<string, (TaskCommit & { patches: Record<string, string> })[]>;
  /** Each task's work as one diff, for each of its latest deliveries. Only packages hold these. */
  changes?: Record<string, TaskDiff[]>;
}
