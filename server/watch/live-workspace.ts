import { EventEmitter } from "node:events";
import type { ChangeBatch, Snapshot } from "@/lib/api/messages";
import { WORKSPACE_FOLDERS } from "@/lib/fcop/folders";
import { firstDayKept } from "@/lib/history/retention/pruning";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { tasksSince } from "@/lib/tasks/recent";
import type { News } from "@/lib/tasks/workspace";
import type { Audit } from "@/lib/views/health/audit";
import { Observer } from "@/server/evidence/observer";
import { Project } from "@/server/store/project";
import { onFlood } from "@/server/system/floods";
import {
  ACTIVITY_FOLDER,
  CACHE_FOLDER,
  isWithin,
  OUTPUT_FOLDER,
  SNAPSHOTS_FOLDER,
  STATE_FOLDER,
} from "@/server/system/paths";
import { type Watcher, watchUnder } from "@/server/system/watch-under";
import { followProcesses } from "@/server/tools/processes";
import { catchUp, readTheRest } from "./catch-up";
import { coalesced } from "./coalesce";
import { crowdedFolders, findEarlierTasks } from "./earlier-tasks";
import { LiveCards } from "./live-cards";
import { LiveEvidence } from "./live-evidence";
import { LiveSnapshot } from "./live-snapshot";
import { LiveTranscripts } from "./live-transcripts";
import { SHARED_FOLDERS } from "./shared-files";
import { sweep } from "./sweep";

/** Long enough for the two halves of a save or a move to arrive together. */
const GATHER_MS = 1;
/** While events keep coming, they go out in batches this far apart. */
const STREAM_PACE_MS = 50;
/** The cards go out first. The backup, the problems and the open items follow. */
const RECORDS_MS = 20;
/** Some file systems report no changes, so everything is looked at now and then. */
const SWEEP_MS = 10_000;
/** With very many files, sweeps are this much further apart for each. */
const SWEEP_MS_A_FILE = 2;
/** With more files than this, those of the past are let go of after each sweep. */
const HELD_FILES = 1000;
/** Transcripts come and go outside the project, often before their folders exist, so they are polled. */
const TRANSCRIPTS_MS = 250;
/** A runtime that is killed changes no file, so its lock is polled while it runs. */
const TEAM_MS = 1000;
/** Nor does a tool that is killed, or whose prompt is approved. */
const PROCESSES_MS = 2000;
/** From this many changed paths on, everything is read. */
const BURST = 500;
const WATCHED_DAYS = 7;

/** Watches one project, and decides when to read it and when to tell the pages. It writes nothing. */
export class LiveWorkspace extends EventEmitter<{ changes: [ChangeBatch] }> {
  readonly project: Project;
  readonly observer: Observer;
  /** Why the pages of this server may not write, if so. */
  readonly readOnly: string | null;
  readonly #evidence: LiveEvidence;
  readonly #cards: LiveCards;
  readonly #snapshot: LiveSnapshot;
  readonly #schedule = coalesced(GATHER_MS, () => this.#update());
  readonly #scheduleStream = coalesced(STREAM_PACE_MS, async () => this.#notice(ACTIVITY_FOLDER));
  readonly #scheduleRecords = coalesced(RECORDS_MS, () => this.#updateRecords());
  readonly #scheduleSweep = coalesced(0, () => this.#sweep());
  readonly #scheduleProcesses = coalesced(0, () => followProcesses(this.project));
  readonly #closing = new AbortController();
  /** Paths that the watcher named, or null when all must be looked at. */
  #dirtyPaths: Set<string> | null = null;
  #watcher?: Watcher;
  #nextSweepAt = 0;
  #isBackupDue = false;
  #timers: NodeJS.Timeout[] = [];
  /** Until the earlier tasks are read. */
  #catchingUp: Promise<void> | null = null;

  private constructor(root: string, readOnly: string | null) {
    super();
    this.project = new Project(root, { sheds: true, looksOnly: readOnly !== null }).on("news", (news) =>
      this.#take(news),
    );
    this.observer = new Observer(root);
    this.readOnly = readOnly;
    this.#evidence = new LiveEvidence(this.project, this.observer, (name) => this.#touch(name));
    this.#cards = new LiveCards(this.project, this.#evidence);
    this.#snapshot = new LiveSnapshot(this.project, this.#cards, readOnly, (batch) => this.emit("changes", batch));
  }

  static async open(root: string, readOnly: string | null): Promise<LiveWorkspace> {
    const live = new LiveWorkspace(root, readOnly);
    const watched = [...WORKSPACE_FOLDERS, ...SHARED_FOLDERS, STATE_FOLDER, SETTINGS_FILE];
    const onChange = (path: string, isFolder: boolean): void => {
      const isStreaming = performance.now() - live.#snapshot.streamedAt < STREAM_PACE_MS;
      if (isStreaming && isWithin(ACTIVITY_FOLDER, path)) live.#scheduleStream();
      else live.#notice(isFolder && !isWithin(STATE_FOLDER, path) ? null : path);
    };
    live.#watcher = await watchUnder(root, watched, onChange, {
      skip: isPiledUp,
      crowded: crowdedFolders(live.project),
    });
    onFlood(live.#closing.signal, () => {
      live.#notice(null);
      live.#evidence.invalidate();
    });
    await live.#begin();
    live.#scheduleProcesses();
    await live.#snapshot.publishRecords();
    live.#scheduleRecords();
    live.#evidence.resume();
    const transcripts = new LiveTranscripts(live.project);
    const following = setInterval(
      coalesced(0, async () => transcripts.poll()),
      TRANSCRIPTS_MS,
    ).unref();
    const minding = setInterval(() => live.snapshot.state.info.isTeamRunning && live.#schedule(), TEAM_MS).unref();
    const looking = setInterval(live.#scheduleProcesses, PROCESSES_MS).unref();
    live.#timers = [following, minding, looking, setInterval(live.#scheduleSweep, SWEEP_MS).unref()];
    return live;
  }

  /** Once it resolves, nothing reads the project any more. */
  async close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    this.#closing.abort();
    const schedules = [
      this.#schedule,
      this.#scheduleStream,
      this.#scheduleRecords,
      this.#scheduleSweep,
      this.#scheduleProcesses,
    ];
    await Promise.all([
      this.#watcher?.close(),
      this.#catchingUp,
      ...schedules.map((each) => each.stop()),
      this.#evidence.close(),
    ]);
  }

  get snapshot(): Snapshot {
    return this.#snapshot.current;
  }

  /** Once it covers the whole workspace, as that is now. */
  async audit(): Promise<Audit> {
    await this.#catchingUp;
    this.#snapshot.audit.settle(this.project.workspace);
    return this.#snapshot.audit;
  }

  async #begin(): Promise<void> {
    // Whatever the watcher names from here on is read again.
    this.#dirtyPaths = new Set();
    const live = { project: this.project, cards: this.#cards, evidence: this.#evidence, snapshot: this.#snapshot };
    await this.project.skim(() => {
      const earlier = findEarlierTasks(this.project);
      if (earlier.size === 0) return;
      this.#catchingUp = catchUp(earlier, { ...live, signal: this.#closing.signal }).then(() => {
        this.#catchingUp = null;
        this.#notice(null);
      });
    });
    if (!this.#catchingUp) await readTheRest(live);
    this.#snapshot.publish(null);
  }

  /** Null stands for every path. */
  #notice(path: string | null): void {
    if (path === null) this.#dirtyPaths = null;
    else this.#dirtyPaths?.add(path);
    this.#schedule();
  }

  async #sweep(): Promise<void> {
    if (this.#catchingUp || performance.now() < this.#nextSweepAt) return;
    await sweep(this.project, this.#closing.signal);
    const { size } = this.project.workspace.envelopes;
    this.#nextSweepAt = performance.now() + size * SWEEP_MS_A_FILE - SWEEP_MS;
    if (size > HELD_FILES) this.project.shelve();
    for (const folder of SHARED_FOLDERS) this.#notice(folder);
    this.#evidence.resume();
  }

  /** Notes what a read found, whether the watcher or a command made it. */
  #take(news: News): void {
    const { restarted, envelopes, entries, events } = news;
    const { workspace } = this.project;
    const stream = this.#snapshot.take(news);
    const near = envelopes.flatMap((file) => [file, ...workspace.envelopes.tasksAround(file)]);
    const affected = [...near, ...this.#restingOn(restarted)];
    this.#cards.touch(affected);
    // The first cards are all made anyway.
    const streamed = this.snapshot.seq === 0 ? [] : stream.flatMap(({ task }) => task ?? []);
    for (const task of new Set(streamed)) this.#touch(task);
    // A judgment may be what other tasks were waiting for.
    if (entries.some(({ type }) => type === "judgment")) this.#cards.touchInbox();

    // Who owns a commit or an edit depends on what every other task and agent is doing.
    const changesOwnership = events.some((event) => event.kind === "edit" || (event.kind === "shell" && event.commit));
    if (restarted || entries.length > 0 || changesOwnership) this.#evidence.invalidate();
    else if (affected.length > 0) this.#evidence.invalidate(affected.map(({ name }) => name));
    if (envelopes.length + affected.length + stream.length > 0) this.#schedule();
  }

  /** The tasks whose cards rest on what was read anew. */
  #restingOn(restarted: News["restarted"]): { path: string; name: string }[] {
    const { workspace, eventsHeldAfter } = this.project;
    if (!restarted) return [];
    if (restarted === "ledger and events" || !eventsHeldAfter) return this.#cards.all;
    return [...workspace.envelopes.openTasks(workspace.ledger.retired), ...tasksSince(workspace, eventsHeldAfter, [])];
  }

  #touch(task: string): void {
    this.#cards.touchNamed(task);
    this.#schedule();
  }

  async #update(): Promise<void> {
    const paths = this.#dirtyPaths;
    this.#dirtyPaths = new Set();
    if (!paths || paths.size >= BURST) await this.project.read();
    else if (paths.size > 0) {
      await this.project.glance(paths);
      this.#isBackupDue = true;
    }
    this.#snapshot.publish(paths);
    if (this.#cards.hasMore) this.#schedule();
    if (this.#isBackupDue || this.#snapshot.areRecordsStale) this.#scheduleRecords();
  }

  async #updateRecords(): Promise<void> {
    if (this.#isBackupDue) {
      this.#isBackupDue = false;
      await this.project.backUp();
    }
    await this.#snapshot.publishRecords();
    if (this.#snapshot.areRecordsStale) this.#scheduleRecords();
  }
}

/** What piles up with finished work, and tells nothing new. An import into an old day is found by the sweep. */
function isPiledUp(path: string): boolean {
  return (
    [OUTPUT_FOLDER, SNAPSHOTS_FOLDER, CACHE_FOLDER].some((folder) => isWithin(folder, path)) ||
    (path.startsWith(`${ACTIVITY_FOLDER}/`) && path < `${ACTIVITY_FOLDER}/${firstDayKept(WATCHED_DAYS, new Date())}`)
  );
}
