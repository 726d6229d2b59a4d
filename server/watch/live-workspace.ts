import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";
import type { FSWatcher } from "chokidar";
import { byTime, type StreamEvent } from "@/lib/activity/event";
import { ownEventOf, streamEventOf, summaryOf } from "@/lib/activity/stream";
import { WORKSPACE_FOLDERS } from "@/lib/fcop/place";
import { docketOf, EMPTY_DOCKET } from "@/lib/needs/docket";
import { seatsOf } from "@/lib/seats/roster";
import { isEnvelopeEdit } from "@/lib/seats/senders";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { digestOf } from "@/lib/text/digest";
import type { ChangeBatch, Snapshot } from "@/lib/wire/messages";
import { cardOf } from "@/lib/workspace/card";
import { cardListOf } from "@/lib/workspace/card-list";
import { dossierOf } from "@/lib/workspace/dossier";
import { problemsOf } from "@/lib/workspace/problems";
import { isRoutine } from "@/lib/workspace/routine";
import { applyChanges, type Change, RECENT_EVENTS } from "@/lib/workspace/state";
import type { Problem, TaskCard } from "@/lib/workspace/views";
import { Observer } from "@/server/git/observer";
import { ACTIVITY_FOLDER, isWithin, STATE_FOLDER } from "@/server/store/paths";
import { type News, Project } from "@/server/store/project";
import { isTeamRunning } from "@/server/team/presence";
import { coalesced } from "./coalesce";
import { onFlood } from "./floods";
import { LiveEvidence } from "./live-evidence";
import { LiveTranscripts } from "./live-transcripts";
import { SHARED_FOLDERS, sharedFilesRevision } from "./shared-files";
import { sweep } from "./sweep";
import { watchUnder } from "./watch-under";

/** Long enough for the two halves of a save or a move to arrive together. */
const GATHER_MS = 2;
/** While events keep coming, they go out in batches this far apart. */
const STREAM_PACE_MS = 50;
/** The problems and the docket take a pass over the workspace, so the cards go first. */
const RECORDS_MS = 20;
/** Some file systems report no changes, so everything is looked at now and then. */
const SWEEP_MS = 10_000;
/** Transcripts come and go outside the project, often before their folders exist, so they are polled. */
const TRANSCRIPTS_MS = 250;
/** A runtime that is killed changes no file, so its lock is polled while it runs. */
const TEAM_MS = 1000;
const BURST = 500;

/** Watches one project, and turns what changes in it into small numbered changes. It writes nothing. */
export class LiveWorkspace extends EventEmitter<{ changes: [ChangeBatch] }> {
  readonly project: Project;
  readonly observer: Observer;
  /** Why the pages of this server may not write, if so. */
  readonly readOnly: string | null;
  #snapshot: Snapshot;
  readonly #evidence: LiveEvidence;
  readonly #schedule = coalesced(GATHER_MS, () => this.#update());
  readonly #scheduleStream = coalesced(STREAM_PACE_MS, async () => this.#notice(ACTIVITY_FOLDER));
  readonly #scheduleRecords = coalesced(RECORDS_MS, async () => this.#publish(this.#recordChanges()));
  readonly #scheduleSweep = coalesced(0, () => this.#sweep());
  readonly #closing = new AbortController();
  /** The snapshot's cards, by path. */
  readonly #cards = new Map<string, TaskCard>();
  /** Paths that the watcher named, or null when all must be looked at. */
  #dirtyPaths: Set<string> | null = null;
  readonly #dirtyCards = new Set<string>();
  #newEvents: StreamEvent[] = [];
  #isStreamRestarted = false;
  #streamedAt = -Infinity;
  #areRecordsStale = true;
  #faults: Problem[] = [];
  #watcher?: FSWatcher;
  #timers: NodeJS.Timeout[] = [];

  private constructor(root: string, readOnly: string | null) {
    super();
    this.project = new Project(root, { sheds: true }).on("news", (news) => this.#take(news));
    this.observer = new Observer(root);
    this.readOnly = readOnly;
    this.#evidence = new LiveEvidence(this.project, this.observer, (name) => this.#touch(name));
    const seats = { seats: [], unbound: [], conflicts: [], requests: [] };
    const state = {
      info: this.project.info,
      ...cardListOf([]),
      seats,
      problems: [],
      docket: EMPTY_DOCKET,
      activity: [],
    };
    this.#snapshot = { workspace: digestOf(root).slice(0, 12), seq: 0, state: { ...state, sharedFiles: "" } };
  }

  static async open(root: string, readOnly: string | null): Promise<LiveWorkspace> {
    const live = new LiveWorkspace(root, readOnly);
    const watched = [...WORKSPACE_FOLDERS, ...SHARED_FOLDERS, STATE_FOLDER, SETTINGS_FILE];
    live.#watcher = await watchUnder(root, watched, (path, isFolder) => {
      const isStreaming = performance.now() - live.#streamedAt < STREAM_PACE_MS;
      if (isStreaming && isWithin(ACTIVITY_FOLDER, path)) live.#scheduleStream();
      else live.#notice(isFolder && !isWithin(STATE_FOLDER, path) ? null : path);
    });
    onFlood(live.#closing.signal, () => {
      live.#notice(null);
      live.#evidence.invalidate();
    });
    await live.#update();
    live.#publish(live.#recordChanges());
    const transcripts = new LiveTranscripts(live.project);
    const following = setInterval(
      coalesced(0, async () => transcripts.poll()),
      TRANSCRIPTS_MS,
    ).unref();
    const minding = setInterval(() => live.#snapshot.state.info.isTeamRunning && live.#schedule(), TEAM_MS).unref();
    live.#timers = [following, minding, setInterval(live.#scheduleSweep, SWEEP_MS).unref()];
    return live;
  }

  /** Once it resolves, nothing reads the project any more. */
  async close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    this.#closing.abort();
    const schedules = [this.#schedule, this.#scheduleStream, this.#scheduleRecords, this.#scheduleSweep];
    await Promise.all([this.#watcher?.close(), ...schedules.map((each) => each.stop()), this.#evidence.close()]);
  }

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  /** Null stands for every path. */
  #notice(path: string | null): void {
    if (path === null) this.#dirtyPaths = null;
    else this.#dirtyPaths?.add(path);
    this.#schedule();
  }

  async #sweep(): Promise<void> {
    await sweep(this.project, this.#closing.signal);
    for (const folder of SHARED_FOLDERS) this.#notice(folder);
    this.#evidence.resume();
  }

  /** Notes what a read found, whether the watcher or a command made it. */
  #take({ restarted, envelopes, entries, events }: News): void {
    const { workspace } = this.project;
    const { ledger, activity } = workspace;
    const stream = [
      ...(restarted ? ledger.entries : entries).map(ownEventOf),
      ...(restarted ? activity.all() : events).map((event) => streamEventOf(event, ledger)),
    ];
    if (restarted) this.#newEvents = [];
    this.#isStreamRestarted ||= restarted;
    const affected = restarted
      ? workspace.envelopes.all("TASK")
      : envelopes.flatMap((envelope) => [envelope, ...workspace.envelopes.tasksAround(envelope)]);
    for (const { path } of affected) this.#dirtyCards.add(path);
    for (const task of new Set(stream.map((event) => event.task))) if (task) this.#touch(task);
    // A judgment may be what other tasks were waiting for.
    if (entries.some(({ type }) => type === "judgment")) {
      for (const { path, stage } of this.#cards.values()) if (stage === "inbox") this.#dirtyCards.add(path);
    }
    this.#newEvents = [...this.#newEvents, ...stream].sort(byTime);
    if (restarted || this.#snapshot.seq === 0) this.#newEvents = this.#newEvents.slice(-RECENT_EVENTS);
    this.#areRecordsStale ||=
      restarted ||
      entries.length > 0 ||
      events.some(isEnvelopeEdit) ||
      !isRoutine(envelopes, this.#snapshot.state.problems, workspace);

    // Who owns a commit or an edit depends on what every other task and agent is doing.
    const changesOwnership = events.some((event) => event.kind === "edit" || (event.kind === "shell" && event.commit));
    if (restarted || entries.length > 0 || changesOwnership) this.#evidence.invalidate();
    else if (affected.length > 0) this.#evidence.invalidate(affected.map(({ name }) => name));
    if (envelopes.length + affected.length + stream.length > 0) this.#schedule();
  }

  #touch(task: string): void {
    for (const { path } of this.project.workspace.envelopes.tasksNamed(task)) this.#dirtyCards.add(path);
    this.#schedule();
  }

  async #update(): Promise<void> {
    const paths = this.#dirtyPaths;
    this.#dirtyPaths = new Set();
    if (paths?.size !== 0) await this.project.read(paths && paths.size < BURST ? paths : undefined);
    this.#publish([...this.#cardChanges(), ...this.#otherChanges(), ...this.#sharedFileChanges(paths)]);
    this.#areRecordsStale ||= !isDeepStrictEqual(this.project.workspace.faults, this.#faults);
    if (this.#areRecordsStale) this.#scheduleRecords();
  }

  #publish(changes: Change[]): void {
    if (changes.length === 0) return;
    const { workspace, seq, state } = this.#snapshot;
    this.#snapshot = { workspace, seq: seq + 1, state: applyChanges(state, changes) };
    this.emit("changes", { workspace, seq: seq + 1, changes });
  }

  #cardChanges(): Change[] {
    const { workspace } = this.project;
    const paths = [...this.#dirtyCards];
    this.#dirtyCards.clear();
    return paths.flatMap((path): Change[] => {
      const envelope = workspace.envelopes.at(path);
      if (envelope?.type !== "TASK") return this.#cards.delete(path) ? [{ type: "task_removed", path }] : [];
      const dossier = dossierOf(envelope, workspace);
      const task = cardOf(dossier, this.#evidence.of(dossier), workspace);
      if (isDeepStrictEqual(task, this.#cards.get(path))) return [];
      this.#cards.set(path, task);
      return [{ type: "task", task }];
    });
  }

  #sharedFileChanges(paths: ReadonlySet<string> | null): Change[] {
    if (paths && ![...paths].some((path) => SHARED_FOLDERS.some((folder) => isWithin(folder, path)))) return [];
    const revision = sharedFilesRevision(this.project.root);
    return revision === this.#snapshot.state.sharedFiles ? [] : [{ type: "shared_files", revision }];
  }

  #otherChanges(): Change[] {
    const { workspace } = this.project;
    const { state } = this.#snapshot;
    const info = { ...this.project.info, readOnly: this.readOnly ?? this.project.info.readOnly };
    if (workspace.ledger.roster.run && isTeamRunning(this.project.root)) info.isTeamRunning = true;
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
    const { workspace } = this.project;
    const { state } = this.#snapshot;
    const [problems, docket] = [problemsOf(workspace), docketOf(workspace, state.info.isTeamRunning ?? false)];
    this.#areRecordsStale = false;
    this.#faults = workspace.faults;

    const changes: Change[] = [];
    if (!isDeepStrictEqual(problems, state.problems)) changes.push({ type: "problems", problems });
    if (!isDeepStrictEqual(docket, state.docket)) changes.push({ type: "docket", docket });
    return changes;
  }
}
