import { isDeepStrictEqual } from "node:util";
import { byTime, type StreamEvent } from "@/lib/activity/event";
import { isEnvelopeEdit } from "@/lib/activity/retention";
import type { ChangeBatch, Snapshot } from "@/lib/api/messages";
import { hashValue } from "@/lib/base/digest";
import { listSeats } from "@/lib/seats/list-seats";
import { NO_ARRIVALS } from "@/lib/sharing/arrivals";
import type { Problem } from "@/lib/tasks/workspace";
import { listOpenItems, listUnrevisedItems, NO_OPEN_ITEMS } from "@/lib/views/needs/rules/open-items";
import { applyChanges, type StateChange, RECENT_EVENTS } from "@/lib/views/state";
import { entryEvent, toStreamEvent, shortenEvent } from "@/lib/views/stream/stream";
import { withBoardChecks } from "@/lib/views/tasks/board-checks";
import { toCardList } from "@/lib/views/tasks/card-list";
import { listProblems } from "@/lib/views/tasks/problems";
import { isRoutine } from "@/lib/views/tasks/routine";
import { readArrivals } from "@/server/sharing/arrivals";
import type { News, Project } from "@/server/store/project";
import { isTeamRunning } from "@/server/store/team-lock";
import { isWithin } from "@/server/system/paths";
import type { LiveCards } from "./live-cards";
import { SHARED_FOLDERS, sharedFilesRevision } from "./shared-files";

/** What the pages were last told of a project, and the small numbered changes that bring them up to date. */
export class LiveSnapshot {
  readonly #project: Project;
  readonly #cards: LiveCards;
  readonly #readOnly: string | null;
  readonly #onChanges: (batch: ChangeBatch) => void;
  #current: Snapshot;
  #newEvents: StreamEvent[] = [];
  #isStreamRestarted = false;
  #streamedAt = -Infinity;
  #areRecordsStale = true;
  #faults: Problem[] = [];
  #arrivals = NO_ARRIVALS;
  #areArrivalsStale = true;

  constructor(project: Project, cards: LiveCards, readOnly: string | null, onChanges: (batch: ChangeBatch) => void) {
    this.#project = project;
    this.#cards = cards;
    this.#readOnly = readOnly;
    this.#onChanges = onChanges;
    const state = {
      info: project.info,
      ...toCardList([]),
      seats: { seats: [], unbound: [], conflicts: [], requests: [] },
      problems: [],
      openItems: NO_OPEN_ITEMS,
      activity: [],
      sharedFiles: "",
    };
    this.#current = { workspace: hashValue(project.root).slice(0, 12), seq: 0, state };
  }

  get current(): Snapshot {
    return this.#current;
  }

  /** When events last went out, by `performance.now()`. */
  get streamedAt(): number {
    return this.#streamedAt;
  }

  /** The records are the problems and the open items. */
  get areRecordsStale(): boolean {
    return this.#areRecordsStale || this.#areArrivalsStale;
  }

  /** Notes a read for the next `publish`, and returns the events that it adds to the stream. */
  take({ restarted, envelopes, entries, events }: News): StreamEvent[] {
    const { workspace } = this.#project;
    const { ledger, activity } = workspace;
    const stream = [
      ...(restarted || this.#current.seq === 0 ? ledger.latest(RECENT_EVENTS) : entries).map(entryEvent),
      ...(restarted ? activity.all() : events).map((event) => toStreamEvent(event, ledger)),
    ];
    if (restarted) this.#newEvents = [];
    this.#isStreamRestarted ||= restarted;
    this.#newEvents = [...this.#newEvents, ...stream].sort(byTime);
    if (restarted || this.#current.seq === 0) this.#newEvents = this.#newEvents.slice(-RECENT_EVENTS);
    this.#areArrivalsStale ||= restarted || stream.some(({ kind }) => kind === "handoff" || kind === "settings");
    this.#areRecordsStale ||=
      restarted ||
      entries.length > 0 ||
      events.some(isEnvelopeEdit) ||
      !isRoutine(envelopes, this.#current.state.problems, workspace);
    return stream;
  }

  /** Sends all but the records. `paths` are those that were read, or null for all. */
  publish(paths: ReadonlySet<string> | null): void {
    this.#send([...this.#cards.changes(), ...this.#otherChanges(), ...this.#sharedFileChanges(paths)]);
    this.#areRecordsStale ||= !isDeepStrictEqual(this.#project.workspace.faults, this.#faults);
  }

  async publishRecords(): Promise<void> {
    if (this.#areArrivalsStale) {
      this.#areArrivalsStale = false;
      this.#arrivals = await readArrivals(this.#project);
      this.#areRecordsStale = true;
    }
    this.#send(this.#recordChanges());
  }

  #send(changes: StateChange[]): void {
    if (changes.length === 0) return;
    const { workspace, seq, state } = this.#current;
    this.#current = { workspace, seq: seq + 1, state: applyChanges(state, changes) };
    this.#onChanges({ workspace, seq: seq + 1, changes });
  }

  #sharedFileChanges(paths: ReadonlySet<string> | null): StateChange[] {
    if (paths && ![...paths].some((path) => SHARED_FOLDERS.some((folder) => isWithin(folder, path)))) return [];
    const revision = sharedFilesRevision(this.#project.root);
    if (revision === this.#current.state.sharedFiles) return [];
    this.#areArrivalsStale = true;
    return [{ type: "shared_files", revision }];
  }

  #otherChanges(): StateChange[] {
    const { workspace } = this.#project;
    const { state } = this.#current;
    const info = { ...this.#project.info, readOnly: this.#readOnly ?? this.#project.info.readOnly };
    const { unread } = this.#cards;
    if (unread) info.unread = unread;
    this.#areRecordsStale ||= !unread && state.info.unread !== undefined;
    if (workspace.ledger.turnLog.run && isTeamRunning(this.#project.root)) info.isTeamRunning = true;
    this.#areRecordsStale ||= info.isTeamRunning !== state.info.isTeamRunning;
    const seats = withBoardChecks(listSeats(workspace), this.#cards.all);
    const events = this.#newEvents.map(shortenEvent);
    this.#newEvents = [];
    if (events.length > 0) this.#streamedAt = performance.now();

    const changes: StateChange[] = this.#isStreamRestarted ? [{ type: "events_cleared" }] : [];
    this.#isStreamRestarted = false;
    if (!isDeepStrictEqual(info, state.info)) changes.push({ type: "info", info });
    if (!isDeepStrictEqual(seats, state.seats)) changes.push({ type: "seats", seats });
    if (events.length > 0) changes.push({ type: "events", events });
    return changes;
  }

  #recordChanges(): StateChange[] {
    if (!this.#areRecordsStale) return [];
    const { workspace } = this.#project;
    const { state } = this.#current;
    const { unread, isTeamRunning: isRunning = false } = state.info;
    const problems = unread ? workspace.faults : listProblems(workspace);
    const openItems = (unread ? listUnrevisedItems : listOpenItems)(workspace, isRunning, this.#arrivals);
    this.#areRecordsStale = false;
    this.#faults = workspace.faults;

    const changes: StateChange[] = [];
    if (!isDeepStrictEqual(problems, state.problems)) changes.push({ type: "problems", problems });
    if (!isDeepStrictEqual(openItems, state.openItems)) changes.push({ type: "openItems", openItems });
    return changes;
  }
}
