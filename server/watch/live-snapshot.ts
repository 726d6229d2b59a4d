import { isDeepStrictEqual } from "node:util";
import { byTime, type StreamEvent } from "@/lib/activity/event";
import { ownEventOf, streamEventOf, summaryOf } from "@/lib/activity/stream";
import { docketOf, EMPTY_DOCKET } from "@/lib/needs/docket";
import { seatsOf } from "@/lib/seats/roster";
import { isEnvelopeEdit } from "@/lib/seats/senders";
import { digestOf } from "@/lib/text/digest";
import type { ChangeBatch, Snapshot } from "@/lib/wire/messages";
import { cardListOf } from "@/lib/workspace/card-list";
import { problemsOf } from "@/lib/workspace/problems";
import { isRoutine } from "@/lib/workspace/routine";
import { applyChanges, type Change, RECENT_EVENTS } from "@/lib/workspace/state";
import type { Problem } from "@/lib/workspace/views";
import { isWithin } from "@/server/store/paths";
import type { News, Project } from "@/server/store/project";
import { isTeamRunning } from "@/server/team/presence";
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

  constructor(project: Project, cards: LiveCards, readOnly: string | null, onChanges: (batch: ChangeBatch) => void) {
    this.#project = project;
    this.#cards = cards;
    this.#readOnly = readOnly;
    this.#onChanges = onChanges;
    const state = {
      info: project.info,
      ...cardListOf([]),
      seats: { seats: [], unbound: [], conflicts: [], requests: [] },
      problems: [],
      docket: EMPTY_DOCKET,
      activity: [],
      sharedFiles: "",
    };
    this.#current = { workspace: digestOf(project.root).slice(0, 12), seq: 0, state };
  }

  get current(): Snapshot {
    return this.#current;
  }

  /** When events last went out, by `performance.now()`. */
  get streamedAt(): number {
    return this.#streamedAt;
  }

  /** The records are the problems and the docket. */
  get areRecordsStale(): boolean {
    return this.#areRecordsStale;
  }

  /** Notes a read for the next `publish`, and returns the events that it adds to the stream. */
  take({ restarted, envelopes, entries, events }: News): StreamEvent[] {
    const { workspace } = this.#project;
    const { ledger, activity } = workspace;
    const stream = [
      ...(restarted ? ledger.entries : entries).map(ownEventOf),
      ...(restarted ? activity.all() : events).map((event) => streamEventOf(event, ledger)),
    ];
    if (restarted) this.#newEvents = [];
    this.#isStreamRestarted ||= restarted;
    this.#newEvents = [...this.#newEvents, ...stream].sort(byTime);
    if (restarted || this.#current.seq === 0) this.#newEvents = this.#newEvents.slice(-RECENT_EVENTS);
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

  publishRecords(): void {
    this.#send(this.#recordChanges());
  }

  #send(changes: Change[]): void {
    if (changes.length === 0) return;
    const { workspace, seq, state } = this.#current;
    this.#current = { workspace, seq: seq + 1, state: applyChanges(state, changes) };
    this.#onChanges({ workspace, seq: seq + 1, changes });
  }

  #sharedFileChanges(paths: ReadonlySet<string> | null): Change[] {
    if (paths && ![...paths].some((path) => SHARED_FOLDERS.some((folder) => isWithin(folder, path)))) return [];
    const revision = sharedFilesRevision(this.#project.root);
    return revision === this.#current.state.sharedFiles ? [] : [{ type: "shared_files", revision }];
  }

  #otherChanges(): Change[] {
    const { workspace } = this.#project;
    const { state } = this.#current;
    const info = { ...this.#project.info, readOnly: this.#readOnly ?? this.#project.info.readOnly };
    if (workspace.ledger.roster.run && isTeamRunning(this.#project.root)) info.isTeamRunning = true;
    this.#areRecordsStale ||= info.isTeamRunning !== state.info.isTeamRunning;
    const seats = seatsOf(workspace);
    const events = this.#newEvents.map(summaryOf);
    this.#newEvents = [];
    if (events.length > 0) this.#streamedAt = performance.now();

    const changes: Change[] = this.#isStreamRestarted ? [{ type: "events_cleared" }] : [];
    this.#isStreamRestarted = false;
    if (!isDeepStrictEqual(info, state.info)) changes.push({ type: "info", info });
    if (!isDeepStrictEqual(seats, state.seats)) changes.push({ type: "seats", seats });
    if (events.length > 0) changes.push({ type: "events", events });
    return changes;
  }

  #recordChanges(): Change[] {
    if (!this.#areRecordsStale) return [];
    const { workspace } = this.#project;
    const { state } = this.#current;
    const [problems, docket] = [problemsOf(workspace), docketOf(workspace, state.info.isTeamRunning ?? false)];
    this.#areRecordsStale = false;
    this.#faults = workspace.faults;

    const changes: Change[] = [];
    if (!isDeepStrictEqual(problems, state.problems)) changes.push({ type: "problems", problems });
    if (!isDeepStrictEqual(docket, state.docket)) changes.push({ type: "docket", docket });
    return changes;
  }
}
