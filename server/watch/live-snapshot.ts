import { isDeepStrictEqual } from "node:util";
import { byTime, type StreamEvent } from "@/lib/activity/event";
import type { ChangeBatch, Snapshot } from "@/lib/api/messages";
import { hashValue } from "@/lib/base/digest";
import { groupedBy } from "@/lib/base/lists";
import type { Listed } from "@/lib/fcop/envelope-index";
import { listSeats } from "@/lib/seats/list-seats";
import { NO_ARRIVALS } from "@/lib/sharing/arrivals";
import type { News, Problem } from "@/lib/tasks/workspace";
import { Audit } from "@/lib/views/health/audit";
import { listOpenItems, listUnrevisedItems, NO_OPEN_ITEMS } from "@/lib/views/needs/rules/open-items";
import { applyChanges, type StateChange, RECENT_EVENTS } from "@/lib/views/state";
import { entryEvent, toStreamEvent, shortenEvent } from "@/lib/views/stream/stream";
import { withBoardChecks } from "@/lib/views/tasks/board-checks";
import { toCardList } from "@/lib/views/tasks/card-list";
import { readArrivals } from "@/server/sharing/arrivals";
import type { Project } from "@/server/store/project";
import { isTeamRunning } from "@/server/store/team-lock";
import { isWithin } from "@/server/system/paths";
import type { LiveCards } from "./live-cards";
import { SHARED_FOLDERS, sharedFilesRevision } from "./shared-files";

/** More would hold up a live change. */
const AUDITED_AT_ONCE = 1000;

/** What the pages were last told of a project, and the small numbered changes that bring them up to date. */
export class LiveSnapshot {
  readonly audit = new Audit();
  readonly #project: Project;
  readonly #cards: LiveCards;
  readonly #readOnly: string | null;
  readonly #onChanges: (batch: ChangeBatch) => void;
  #current: Snapshot;
  #newEvents: StreamEvent[] = [];
  #isStreamRestarted = false;
  #streamedAt = -Infinity;
  #areRecordsStale = true;
  #auditRevision = 0;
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
    return this.#areRecordsStale || this.#areArrivalsStale || this.#areProblemsStale;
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
    this.#isStreamRestarted ||= restarted !== false;
    this.#newEvents = [...this.#newEvents, ...stream].sort(byTime);
    if (restarted || this.#current.seq === 0) this.#newEvents = this.#newEvents.slice(-RECENT_EVENTS);
    this.#areArrivalsStale ||=
      restarted !== false || stream.some(({ kind }) => kind === "handoff" || kind === "settings");
    this.#areRecordsStale ||= restarted !== false || entries.length > 0 || mayChangeOpenItems(envelopes);
    this.audit.take({ restarted, envelopes, entries, events }, workspace);
    return stream;
  }

  /** Sends all but the records. `paths` are those that were read, or null for all. */
  publish(paths: ReadonlySet<string> | null): void {
    this.#send([...this.#cards.changes(), ...this.#otherChanges(), ...this.#sharedFileChanges(paths)]);
  }

  async publishRecords(): Promise<void> {
    if (this.#areArrivalsStale) {
      this.#areArrivalsStale = false;
      this.#arrivals = await readArrivals(this.#project);
      this.#areRecordsStale = true;
    }
    this.#send(this.#recordChanges());
  }

  get #areProblemsStale(): boolean {
    if (!isDeepStrictEqual(this.#project.workspace.faults, this.#faults)) return true;
    return (!this.audit.isSettled && !this.#current.state.info.unread) || this.audit.revision !== this.#auditRevision;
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
    const seats = withBoardChecks(listSeats(workspace), this.#cards.underWay);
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
    if (!this.#areRecordsStale && !this.#areProblemsStale) return [];
    const { workspace } = this.#project;
    const { state } = this.#current;
    const { unread, isTeamRunning: isRunning = false } = state.info;
    // Until the earlier tasks are read, whoever reads them does this.
    if (!unread) this.audit.settle(workspace, AUDITED_AT_ONCE);
    const problems = this.audit.problems(workspace);
    const listItems = unread ? listUnrevisedItems : listOpenItems;
    const openItems = this.#areRecordsStale ? listItems(workspace, isRunning, this.#arrivals) : state.openItems;
    this.#areRecordsStale = false;
    this.#auditRevision = this.audit.revision;
    this.#faults = workspace.faults;

    const changes: StateChange[] = [];
    if (!isDeepStrictEqual(problems, state.problems)) changes.push({ type: "problems", problems });
    if (!isDeepStrictEqual(openItems, state.openItems)) changes.push({ type: "openItems", openItems });
    return changes;
  }
}

/** A report that changes does not, nor does a task that is only edited or moved, which then comes twice. */
function mayChangeOpenItems(files: readonly Listed[]): boolean {
  const others = files.filter(({ type }) => type !== "REPORT");
  const versions = groupedBy(others, ({ name }) => name);
  return others.some(({ type, name }) => type !== "TASK" || versions.get(name)?.length !== 2);
}
