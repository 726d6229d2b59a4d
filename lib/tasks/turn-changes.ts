import { type AgentEvent, pathsWritten } from "@/lib/activity/event";
import { matchEvent } from "@/lib/evidence/checks/matching";
import type { Settings } from "@/lib/settings/settings";
import { onlyReads } from "@/lib/shell/reads";

/** A file's time comes from a coarser clock than an event's. */
const SLACK_MS = 20;

export interface ChangedPath {
  path: string;
  /** When the disk says that it changed. For a deleted file, its folder's time. */
  at: number;
}

export interface Attribution {
  own: string[];
  unattributed: string[];
  /** Those of the unattributed that the agent had a means of changing. */
  suspect: string[];
}

/**
 * Says which of the files that changed in a shared folder are one agent's. A file is its whose tool was seen writing it,
 * or who alone had a command running when it changed. What is another's is left out.
 */
export function attributeChanges(
  changed: readonly ChangedPath[],
  events: { own: readonly AgentEvent[]; others: readonly AgentEvent[] },
  settings: Settings,
): Attribution {
  const [ours, theirs] = [new Writer(events.own, settings), new Writer(events.others, settings)];
  const own: string[] = [];
  const unattributed: string[] = [];
  const suspect: string[] = [];
  for (const file of changed) {
    const [ourStart, theirStart] = [ours.busySince(file.at), theirs.busySince(file.at)];
    const theirWrite = theirs.lastWrite(file.path);
    // Another's edit that began during our command explains the change better than our command does.
    const wasRunning = ourStart !== undefined && (theirWrite ?? 0) < ourStart;
    if (ours.lastWrite(file.path) !== undefined || (wasRunning && theirStart === undefined)) {
      own.push(file.path);
      // Both wrote it, so not all of its change is this agent's.
      if (theirWrite !== undefined) unattributed.push(file.path);
    } else if (wasRunning || (theirWrite ?? theirStart) === undefined) {
      unattributed.push(file.path);
      if (wasRunning || events.own.some(mayWriteUnseen)) suspect.push(file.path);
    }
  }
  return { own, unattributed, suspect };
}

class Writer {
  readonly #writes = new Map<string, number>();
  readonly #spans: [from: number, to: number][] = [];

  constructor(events: readonly AgentEvent[], settings: Settings) {
    const previous = new Map<string, number>();
    for (const event of events) {
      const at = Date.parse(event.at);
      const end = event.kind === "shell" && event.endedAt ? Date.parse(event.endedAt) : at;
      for (const path of pathsWritten(event)) this.#writes.set(path, end);
      if (event.kind === "shell" && mayWrite(event, settings)) {
        // A command that was reported only once it had ended began after the event before it.
        const isOpen = event.exit.kind === "running" && !event.background;
        const from = event.endedAt || isOpen ? at : (previous.get(event.agent) ?? at - (event.durationMs ?? 0));
        this.#spans.push([from, isOpen ? Infinity : end]);
      }
      previous.set(event.agent, end);
    }
  }

  lastWrite(path: string): number | undefined {
    return this.#writes.get(path);
  }

  /** When the command began that was running at a time. */
  busySince(at: number): number | undefined {
    return this.#spans.findLast(([from, to]) => at >= from - SLACK_MS && at <= to + SLACK_MS)?.[0];
  }
}

/** A check runs long and writes no source, so what changes meanwhile is somebody else's. */
function mayWrite(event: AgentEvent & { kind: "shell" }, { checks }: Settings): boolean {
  const isCheck = Object.values(checks).some((check) => matchEvent(event, check) === "same");
  return event.exit.kind !== "not_run" && !onlyReads(event.command) && !isCheck;
}

function mayWriteUnseen(event: AgentEvent): boolean {
  if (event.kind === "shell") return event.background === true;
  return event.kind === "tool" && event.guard?.colour !== "green" && /^mcp/i.test(event.name);
}
